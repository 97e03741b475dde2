// Fits the exponent k in cost ~ size^k, and decides when a change in k matters.

#ifndef SLOTBENCH_ANALYSIS_GROWTH_H
#define SLOTBENCH_ANALYSIS_GROWTH_H

#include "bench/results/Thresholds.h"

#include "llvm/ADT/SmallVector.h"

namespace slotbench {

/// An exponent is fitted to this many of a curve's largest sizes, since a new
/// quadratic term shows at the large end.
constexpr size_t kFittedSizes = 3;

/// An exponent that rises by this much shows a higher order of growth. A change
/// in the constant factors of a cost moves it by less.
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

/// Fits the k in cost = fixed + factor * size^k. The fixed cost is taken as 0
/// if the curve has two sizes, or rises too little to tell it from noise.
PowerFit fitPower(const CostCurve &curve);

/// Fits both curves with a fixed cost or both without, so that their exponents
/// can be compared.
std::pair<PowerFit, PowerFit> fitAlike(const CostCurve &before,
                                       const CostCurve &after);

/// Returns the smallest change in the exponent of `curve` that matters. The
/// default is the most that costs within their own thresholds could move it.
double exponentThreshold(const CostCurve &curve,
                         const Thresholds::Set &thresholds);

/// Whether `after` is super-linear and of a higher order than `before`, so that
/// it would cost more at the next size. The sizes must be the same.
bool isOfHigherOrder(const CostCurve &before, const CostCurve &after);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_GROWTH_H
