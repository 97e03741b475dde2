// Joins the results of shards, or of runs that measured different cells.

#ifndef SLOTBENCH_RESULTS_MERGE_H
#define SLOTBENCH_RESULTS_MERGE_H

#include "bench/results/Results.h"

namespace slotbench {

struct NamedResults {
  /// The name that messages use for these results.
  std::string name;
  Results results;
};

struct Merged {
  /// Each sample points to the part that holds its machine.
  Results results;
  /// A sentence for each missing shard or unfinished run. If there is one, the
  /// results are marked as incomplete.
  std::vector<std::string> gaps;
};

/// Takes one input or more. Fails if a shard or a cell is there twice, or if
/// the inputs come from different commits or split different plans.
llvm::Expected<Merged> mergeResults(std::vector<NamedResults> inputs);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_MERGE_H
