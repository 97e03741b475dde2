// Joins the results of shards (the parts of one run, split over machines), or
// of runs that measured different cells (workload, size and variant).

#ifndef SLOTBENCH_RESULTS_MERGE_H
#define SLOTBENCH_RESULTS_MERGE_H

#include "bench/results/Results.h"

namespace slotbench {

struct NamedResults {
  std::string name;
  Results results;
};

struct Merged {
  /// Each sample's `part` indexes `context.parts`, which describes its machine.
  Results results;
  /// A sentence for each missing shard or unfinished run. If there is one, the
  /// results are marked as incomplete.
  std::vector<std::string> gaps;
};

/// Takes one input or more. Fails if a shard or a cell is there twice, or if
/// the inputs come from different commits or are shards of different runs.
llvm::Expected<Merged> mergeResults(std::vector<NamedResults> inputs);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_MERGE_H
