// How the costs of a variant (a measured pass or tool) grow with input size.

#ifndef SLOTBENCH_ANALYSIS_CURVES_H
#define SLOTBENCH_ANALYSIS_CURVES_H

#include "bench/analysis/Growth.h"
#include "bench/analysis/Statistics.h"
#include "bench/analysis/Summary.h"

namespace slotbench {

/// The measurements of one workload under one variant: a cell for each size.
struct Curve {
  /// In order of size, failed cells included.
  llvm::ArrayRef<CellSummary> cells;
  /// The exponent that `fitPower` gives, with a 95% interval, for each cost
  /// that was measured at two sizes or more.
  PerMetric<Interval> exponent;

  const std::string &variant() const { return cells.front().cell.variant; }
  /// Returns null if the variant finished at no size.
  const CellSummary *largestFinished() const;
};

/// `cells` come from `summarize`, and the curves point into them.
std::vector<Curve> fitCurves(llvm::ArrayRef<CellSummary> cells);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CURVES_H
