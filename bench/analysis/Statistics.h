// Estimates and their intervals, on plain numbers.

#ifndef SLOTBENCH_ANALYSIS_STATISTICS_H
#define SLOTBENCH_ANALYSIS_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"

#include <limits>
#include <vector>

namespace slotbench {

double mean(llvm::ArrayRef<double> values);
/// Needs two values.
double standardDeviation(llvm::ArrayRef<double> values);
/// The median absolute deviation, scaled to estimate a normal deviation.
double robustDeviation(llvm::ArrayRef<double> values);

/// Returns the value that Student's t exceeds with probability `tail`. Infinite
/// degrees of freedom give the normal distribution.
double criticalT(double tail, double degreesOfFreedom);

struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  double error = 0;
  double degreesOfFreedom = std::numeric_limits<double>::infinity();

  /// Returns the confidence interval with probability `tail` in each tail.
  Interval interval(double tail) const;
  /// Adds independent estimates, by the Welch-Satterthwaite equation.
  Estimate operator+(const Estimate &other) const;
  Estimate operator*(double factor) const;
};

/// Returns the mean without the lowest and highest fifth of at least two
/// values, with Tukey and McLaughlin's standard error.
Estimate trimmedMean(llvm::ArrayRef<double> values);

/// Returns the weights w for which the least-squares slope is sum(w[i] * y[i]).
std::vector<double> slopeWeights(llvm::ArrayRef<double> x);
double fitSlope(llvm::ArrayRef<double> x, llvm::ArrayRef<double> y);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_STATISTICS_H
