// Runs the processes that a paired trial asks for.

#ifndef SLOTBENCH_AB_ALTERNATE_H
#define SLOTBENCH_AB_ALTERNATE_H

#include "bench/analysis/PairedTrial.h"
#include "bench/plan/Plan.h"

#include <chrono>

namespace slotbench {

using Deadline = std::chrono::time_point<std::chrono::steady_clock,
                                         std::chrono::duration<double>>;

/// Feeds `trial` until it wants no more or, with `failFast`, has found a
/// regression. Each group of `plan` has two variants: the base, then the new
/// one.
llvm::Error alternate(const Plan &plan, PairedTrial &trial, Deadline deadline,
                      bool failFast);

} // namespace slotbench

#endif // SLOTBENCH_AB_ALTERNATE_H
