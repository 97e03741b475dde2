// The exponent of a cost over size, and when a change in it matters.

#ifndef SLOTBENCH_ANALYSIS_GROWTH_H
#define SLOTBENCH_ANALYSIS_GROWTH_H

#include "bench/results/Thresholds.h"

#include "llvm/ADT/SmallVector.h"

namespace slotbench {

/// An exponent is fitted to this many of a curve's largest sizes, since a new
/// quadratic term shows at the large end.
constexpr size_t kFittedSizes = 3;

/// A rise in an exponent that is a change in the order of growth. A shift in
/// the balance between the terms of a cost stays below it.
constexpr double kChangeOfOrder = 0.4;

/// One metric at two or three ascending sizes. All values are positive.
struct CostCurve {
  Metric metric = Metric::Time;
  llvm::SmallVector<double, kFittedSizes> sizes;
  llvm::SmallVector<double, kFittedSizes> costs;
};

struct PowerFit {
  double exponent = 0;
  /// The derivative of the exponent by the logarithm of each cost.
  llvm::SmallVector<double, kFittedSizes> weights;
};

/// The k in cost = fixed + factor * size^k. If the curve has two sizes, or
/// rises too little to tell a fixed cost from noise, that cost is taken as 0.
PowerFit fitPower(const CostCurve &curve);

/// Fits two curves in the same way, so that their exponents compare.
std::pair<PowerFit, PowerFit> fitAlike(const CostCurve &before,
                                       const CostCurve &after);

/// The smallest change in the exponent of `curve` that matters. By default it
/// is more than changes within the costs' own thresholds could cause.
double exponentThreshold(const CostCurve &curve,
                         const Thresholds::Set &thresholds);

/// Whether `after` is super-linear and of a higher order than `before`, so that
/// it would cost more at the next size. The sizes must be the same.
bool isOfHigherOrder(const CostCurve &before, const CostCurve &after);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_GROWTH_H
