// Estimates and their intervals, on plain numbers.

#ifndef SLOTBENCH_ANALYSIS_STATISTICS_H
#define SLOTBENCH_ANALYSIS_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"

#include <limits>
#include <vector>

namespace slotbench {

// Both need at least one value.
double mean(llvm::ArrayRef<double> values);
/// The median absolute deviation, scaled to estimate a normal deviation.
double robustDeviation(llvm::ArrayRef<double> values);

/// The value that Student's t exceeds with probability `tail`. Infinite
/// `freedom` gives the normal distribution's.
double criticalT(double tail, double freedom);

struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// A value with a standard error, which has `freedom` degrees of freedom.
struct Estimate {
  double value = 0;
  double error = 0;
  double freedom = std::numeric_limits<double>::infinity();

  /// The truth lies beyond each end with probability `tail`.
  Interval interval(double tail) const;
  /// The sum of independent estimates, with Welch and Satterthwaite's freedom.
  Estimate operator+(const Estimate &other) const;
  Estimate operator*(double factor) const;
};

/// The mean without the lowest and highest fifth, and Tukey and McLaughlin's
/// error. One disturbed sample moves neither. Needs two values.
Estimate trimmedMean(llvm::ArrayRef<double> values);

/// Weights that turn values at `x` into their least-squares slope.
std::vector<double> slopeWeights(llvm::ArrayRef<double> x);
/// The least-squares slope. Two points give one with no error.
Estimate fitSlope(llvm::ArrayRef<double> x, llvm::ArrayRef<double> y);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_STATISTICS_H
