// Lists the statistical comparisons of new results with base results. A cell is
// one workload, size and variant, and a curve is such cells over all sizes.
//
// A contrast is the difference between the new side and the base in one of
// three quantities: the logarithm of a cell's cost, the mean of those
// logarithms over the suite, or a curve's exponent. Each is close to a weighted
// sum of the cells' log costs, so its standard error follows from theirs.

#ifndef SLOTBENCH_ANALYSIS_CONTRASTS_H
#define SLOTBENCH_ANALYSIS_CONTRASTS_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

struct Contrast {
  Aspect aspect = Aspect::Value;
  Metric metric = Metric::Time;
  /// Indices into the list of cell pairs. For a curve, they ascend in size.
  llvm::SmallVector<size_t, 1> cells;
  /// The smallest difference that matters.
  double threshold = 0;

  bool isSuiteWide() const {
    return aspect == Aspect::Value && cells.size() > 1;
  }
  bool isNoisy() const { return infoOf(metric).kind == MetricKind::Noisy; }
};

/// Returns the fraction by which `metric` may change in this cell.
double thresholdOf(const CellPair &pair, Metric metric,
                   const Thresholds &thresholds);

/// Returns a contrast for each noisy cost of each comparable cell, one for each
/// exponent of each curve, and one for the mean time of all cells. The last
/// finds a broad change that is lost in the noise of each cell.
std::vector<Contrast> makeContrasts(llvm::ArrayRef<CellPair> pairs,
                                    const Thresholds &thresholds);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CONTRASTS_H
