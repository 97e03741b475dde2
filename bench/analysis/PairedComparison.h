// The statistics of `slotbench ab`, which measures two variants (passes or
// tools) side by side. Here a cell is one workload at one size.

#ifndef SLOTBENCH_ANALYSIS_PAIREDCOMPARISON_H
#define SLOTBENCH_ANALYSIS_PAIREDCOMPARISON_H

#include "bench/analysis/Reproduce.h"

namespace slotbench {

/// Chooses the cells to time next, and judges the samples so far. It starts no
/// process and reads no clock. Sampling goes in rounds, each with one sample of
/// both variants for every cell whose result is still undecided.
class PairedComparison {
public:
  using Cell = std::pair<std::string, uint64_t>;

  /// `results` must hold the thresholds, and a sample of each cell under both
  /// variants. `add` appends to it.
  PairedComparison(Results &results, std::string baseLabel)
      : results(results), baseLabel(std::move(baseLabel)) {}

  /// Returns the cells to time next, or none once all is decided. Past the time
  /// budget, a cell is sampled only until it has a few pairs, or while it looks
  /// like a regression that a few more could confirm.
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
