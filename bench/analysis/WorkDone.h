// Measures how much each variant (a pass or tool) promoted on one input.
//
// Nobody knows how many slots could be promoted, so "the job" is the most that
// any variant removed.

#ifndef SLOTBENCH_ANALYSIS_WORKDONE_H
#define SLOTBENCH_ANALYSIS_WORKDONE_H

#include "bench/analysis/Summary.h"
#include "bench/plan/VariantTraits.h"

namespace slotbench {

/// A variant that did a smaller share of the job is not ranked on that input.
constexpr double kLeastShareOfJob = 0.9;

struct WorkDone {
  double share = 1; ///< From 0 to 1.
  /// How many more slots it left than the variant that left the fewest.
  double extraSlots = 0;
  /// The input has slots, and this variant should promote, but removed none.
  bool promotedNothing = false;
};

VariantTraits traitsOf(const CellSummary &cell);

/// What the size of a workload counts, such as "slots". Empty for the `n` of a
/// user's generator or template.
llvm::StringRef sizeUnitOf(const Recipe &recipe);

/// Returns an entry for each of `cells`, the results of the variants that
/// finished one input. If no variant is meant to promote, each share is 1.
std::vector<WorkDone> measureWork(llvm::ArrayRef<const CellSummary *> cells);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_WORKDONE_H
