// Fits the exponent k in cost = fixed + factor * size^k. The fixed cost cancels
// in the difference of two costs, so the ratio of two differences gives k.

#include "bench/analysis/Growth.h"
#include "bench/analysis/Statistics.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// The default threshold for a rise in an exponent. Over sizes a factor of four
/// apart, it equals a new quadratic term that adds about 3% at the largest.
static constexpr double kExponentThreshold = 0.02;
/// Buffers grow in steps, which bends memory curves with no change in order.
static constexpr double kMemoryExponentThreshold = 0.1;
/// If a noisy cost rises by less than this fraction from one size to the next,
/// the rise is mostly noise, and no fixed cost is fitted.
static constexpr double kLeastNoisyRise = 0.25;
/// A cost of n log n stays below this exponent.
static constexpr double kLeastSuperLinear = 1.2;

/// Fits cost = factor * size^k, as the least-squares slope on log-log axes.
static PowerFit fitWithoutFixedCost(const CostCurve &curve) {
  auto logOf = [](double value) { return std::log(value); };
  SmallVector<double> sizes = map_to_vector(curve.sizes, logOf);
  return {fitSlope(sizes, map_to_vector(curve.costs, logOf)),
          to_vector<kFittedSizes>(slopeWeights(sizes))};
}

static std::optional<PowerFit> fitWithFixedCost(const CostCurve &curve) {
  const auto &[metric, sizes, costs] = curve;
  double leastRise = infoOf(metric).kind == MetricKind::Noisy
                         ? kLeastNoisyRise
                         : infoOf(metric).defaultThresholdPercent / 100;
  if (sizes.size() < 3 || costs[1] < costs[0] * (1 + leastRise) ||
      costs[2] < costs[1] * (1 + leastRise))
    return std::nullopt;
  double lowRise = costs[1] - costs[0], highRise = costs[2] - costs[1];
  double lowSpan = std::log(sizes[1] / sizes[0]);
  double highSpan = std::log(sizes[2] / sizes[1]);

  // Newton's method solves (n2^k - n1^k) / (n1^k - n0^k) = highRise / lowRise,
  // in logarithms. Its first guess is exact if the spans are equal.
  double k = std::log(highRise / highSpan * lowSpan / lowRise) /
             std::midpoint(lowSpan, highSpan);
  // The formulas are singular at k = 0, where the cost grows as a logarithm.
  if (k < 0.01)
    return std::nullopt;
  double slope = 0, step = 1;
  for (unsigned round = 0; round < 20 && std::abs(step) > 1e-12; ++round) {
    double high = -std::expm1(-highSpan * k), low = -std::expm1(-lowSpan * k);
    slope = highSpan / high - lowSpan * (1 - low) / low;
    step = (highSpan * k + std::log(high / low * lowRise / highRise)) / slope;
    k -= step;
  }
  if (!std::isfinite(k))
    return std::nullopt;
  return PowerFit{k,
                  {costs[0] / lowRise / slope,
                   -(costs[1] / lowRise + costs[1] / highRise) / slope,
                   costs[2] / highRise / slope}};
}

PowerFit slotbench::fitPower(const CostCurve &curve) {
  std::optional<PowerFit> fit = fitWithFixedCost(curve);
  return fit ? *fit : fitWithoutFixedCost(curve);
}

std::pair<PowerFit, PowerFit> slotbench::fitAlike(const CostCurve &before,
                                                  const CostCurve &after) {
  std::optional<PowerFit> first = fitWithFixedCost(before);
  std::optional<PowerFit> second = fitWithFixedCost(after);
  if (first && second)
    return {*first, *second};
  return {fitWithoutFixedCost(before), fitWithoutFixedCost(after)};
}

double slotbench::exponentThreshold(const CostCurve &curve,
                                    const Thresholds::Set &thresholds) {
  if (thresholds.exponent)
    return *thresholds.exponent;
  double sensitivity = 0;
  for (double weight : fitPower(curve).weights)
    sensitivity += std::abs(weight);
  bool isMemory =
      curve.metric != Metric::Time && curve.metric != Metric::Instructions;
  return std::max(isMemory ? kMemoryExponentThreshold : kExponentThreshold,
                  sensitivity * Thresholds::Set().fractionOf(curve.metric));
}

/// Returns how much more `after` would cost than `before` at the next size, by
/// extending the polynomial through their differences. That is exact for a
/// saving in a fixed or a linear term, which makes a curve steeper but no
/// worse.
static double forecastExtraCost(const CostCurve &before,
                                const CostCurve &after) {
  ArrayRef<double> sizes = before.sizes;
  double next = sizes.back() * sizes.back() / sizes.drop_back().back();
  double extra = 0;
  for (auto [index, size] : enumerate(sizes)) {
    double term = after.costs[index] - before.costs[index];
    for (double other : sizes)
      if (other != size)
        term *= (next - other) / (size - other);
    extra += term;
  }
  return extra;
}

bool slotbench::isOfHigherOrder(const CostCurve &before,
                                const CostCurve &after) {
  auto [low, high] = fitAlike(before, after);
  return high.exponent >
             std::max(low.exponent + kChangeOfOrder, kLeastSuperLinear) &&
         forecastExtraCost(before, after) > 0;
}
