// Finds out from Git which commit a run measures.

#ifndef SLOTBENCH_MEASURE_CHECKOUT_H
#define SLOTBENCH_MEASURE_CHECKOUT_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Records in `context` the commit of the project that `plan` measures, if one
/// is known: its hash, date and depth, and whether the tree is dirty.
void recordCheckout(const Plan &plan, Context &context);

/// Sets the commit of `context` to the one that the user named. Its date and
/// depth come from the repository of the current folder, if that has it.
void renameCommit(llvm::StringRef commit, Context &context);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_CHECKOUT_H
