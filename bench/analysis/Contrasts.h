// The questions that a gate asks about costs, in one form.
//
// A contrast sets a level of the new side against that of the base. The level
// is the logarithm of a cell's cost, the mean of those over the suite, or a
// curve's exponent. Each follows from the cells' costs, and so does its error.

#ifndef SLOTBENCH_ANALYSIS_CONTRASTS_H
#define SLOTBENCH_ANALYSIS_CONTRASTS_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

struct Contrast {
  Aspect aspect = Aspect::Value;
  Metric metric = Metric::Time;
  /// Indices in the list of pairs. Those of a curve ascend in size.
  llvm::SmallVector<size_t, 1> cells;
  /// The smallest change in the level that matters.
  double threshold = 0;

  bool isSuiteWide() const {
    return aspect == Aspect::Value && cells.size() > 1;
  }
  bool isNoisy() const { return infoOf(metric).kind == MetricKind::Noisy; }
};

/// The fraction by which `metric` may change in this cell.
double thresholdOf(const CellPair &pair, Metric metric,
                   const Thresholds &thresholds);

/// A contrast for each noisy cost of each cell that compares, for each cost of
/// each curve, and for the time of the whole suite, which shows a broad change
/// that is lost in the noise of each cell. Exact values need none.
std::vector<Contrast> makeContrasts(llvm::ArrayRef<CellPair> pairs,
                                    const Thresholds &thresholds);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CONTRASTS_H
