// The former name of PairedComparison.

#pragma once

#include "bench/analysis/PairedComparison.h"

namespace slotbench {
using PairedTrial = PairedComparison;
} // namespace slotbench
