// Robust means, Student's intervals and straight lines.

#include "bench/analysis/Statistics.h"
#include "bench/support/Median.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

static double square(double value) { return value * value; }

static double squaredDeviations(ArrayRef<double> values) {
  double center = mean(values);
  double sum = 0;
  for (double value : values)
    sum += square(value - center);
  return sum;
}

double slotbench::mean(ArrayRef<double> values) {
  return std::reduce(values.begin(), values.end()) / double(values.size());
}

double slotbench::standardDeviation(ArrayRef<double> values) {
  return std::sqrt(squaredDeviations(values) / double(values.size() - 1));
}

double slotbench::robustDeviation(ArrayRef<double> values) {
  double center = median(values);
  SmallVector<double, 32> distances;
  for (double value : values)
    distances.push_back(std::abs(value - center));
  return 1.4826 * median(distances);
}

double slotbench::criticalT(double tail, double degreesOfFreedom) {
  namespace math = boost::math;
  // Long doubles would make this the slowest step of a large comparison.
  using Policy = math::policies::policy<math::policies::promote_double<false>>;
  return math::quantile(math::complement(
      math::students_t_distribution<double, Policy>(degreesOfFreedom), tail));
}

Interval Estimate::interval(double tail) const {
  double radius = error == 0 ? 0 : criticalT(tail, degreesOfFreedom) * error;
  return {value, value - radius, value + radius};
}

Estimate Estimate::operator+(const Estimate &other) const {
  double variance = square(error) + square(other.error);
  Estimate sum{value + other.value, std::sqrt(variance)};
  double denominator = square(square(error)) / degreesOfFreedom +
                       square(square(other.error)) / other.degreesOfFreedom;
  if (denominator > 0)
    sum.degreesOfFreedom = square(variance) / denominator;
  return sum;
}

Estimate Estimate::operator*(double factor) const {
  return {value * factor, error * std::abs(factor), degreesOfFreedom};
}

Estimate slotbench::trimmedMean(ArrayRef<double> values) {
  SmallVector<double, 32> sorted(values);
  std::ranges::sort(sorted);
  size_t cut = sorted.size() / 5;
  ArrayRef<double> kept = ArrayRef(sorted).drop_front(cut).drop_back(cut);
  for (double &value : sorted)
    value = std::clamp(value, kept.front(), kept.back());
  auto count = double(kept.size());
  return {mean(kept),
          std::sqrt(squaredDeviations(sorted) / (count * (count - 1))),
          count - 1};
}

std::vector<double> slotbench::slopeWeights(ArrayRef<double> x) {
  double center = mean(x);
  double spread = squaredDeviations(x);
  std::vector<double> weights;
  for (double value : x)
    weights.push_back((value - center) / spread);
  return weights;
}

double slotbench::fitSlope(ArrayRef<double> x, ArrayRef<double> y) {
  return std::inner_product(y.begin(), y.end(), slopeWeights(x).begin(), 0.0);
}
