// Runs the processes that a paired trial asks for.

#ifndef SLOTBENCH_AB_ALTERNATE_H
#define SLOTBENCH_AB_ALTERNATE_H

#include "bench/analysis/PairedTrial.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// Feeds `trial` until it wants no more or, with `failFast`, has found a
/// regression. Each group of `plan` has two variants: the base, then the new
/// one.
llvm::Error alternate(const Plan &plan, PairedTrial &trial,
                      double budgetSeconds, bool failFast);

} // namespace slotbench

#endif // SLOTBENCH_AB_ALTERNATE_H
