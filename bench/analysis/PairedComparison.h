// The gate for two variants that are measured side by side.

#ifndef SLOTBENCH_ANALYSIS_PAIREDCOMPARISON_H
#define SLOTBENCH_ANALYSIS_PAIREDCOMPARISON_H

#include "bench/analysis/Reproduce.h"

namespace slotbench {

/// Says which cells to time next, and judges the samples so far. It runs
/// nothing, reads no clock and keeps no opinion from one round to the next.
/// Sampling goes in rounds: one pair of processes for each cell that an open
/// question depends on.
class PairedComparison {
public:
  /// A workload, and its size.
  using Cell = std::pair<std::string, uint64_t>;

  /// `results` has a sample of each cell under each of two variants, and the
  /// thresholds. It gains the samples of each round.
  PairedComparison(Results &results, std::string baseLabel)
      : results(results), baseLabel(std::move(baseLabel)) {}

  /// The cells of the next round; none once all is decided. Past the budget, a
  /// question goes on only for its first few pairs, or while it looks like a
  /// regression that a few more could confirm.
  std::vector<Cell> nextRound(bool isPastBudget) const;
  /// Adds two samples of one cell that were taken back to back.
  void add(Sample before, Sample after);

  bool hasConfirmedRegression() const;

  /// Fails if nothing at all could be compared. `wholeCommand` reproduces a
  /// regression of the whole suite, and `rerun` any other.
  llvm::Expected<Verdict> verdict(const Rerun &rerun = {},
                                  const std::string &wholeCommand = "") const;

private:
  Results &results;
  std::string baseLabel;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_PAIREDCOMPARISON_H
