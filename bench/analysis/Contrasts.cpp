// Which contrasts a set of pairs has, and their thresholds.

#include "bench/analysis/Contrasts.h"
#include "bench/analysis/Curves.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Over sizes a factor of four apart, 0.02 is a quadratic term that adds 6% at
/// the largest.
static constexpr double kExponentThreshold = 0.02;
/// Buffers grow in steps, which bends memory curves with no change in order.
static constexpr double kMemoryExponentThreshold = 0.1;
/// Another compiler shifts the balance of a curve's terms, but not their order.
static constexpr double kExponentThresholdAcrossToolchains = 0.15;
/// A tool's single cold run against our warm ones.
static constexpr double kThresholdAcrossMethods = 1.0;

double slotbench::thresholdOf(const CellPair &pair, Metric metric,
                              const Thresholds &thresholds) {
  double fraction = pair.thresholdsIn(thresholds)
                        .percent[metric]
                        .value_or(infoOf(metric).defaultThresholdPercent) /
                    100;
  if (infoOf(metric).isCost() && pair.mixesMethods())
    return std::max(fraction, kThresholdAcrossMethods);
  return fraction;
}

static bool hasLogRatio(const CellPair &pair, Metric metric) {
  return pair.bothOk() && pair.before->median(metric) > 0 &&
         pair.after->median(metric) > 0;
}

static std::optional<Contrast> exponentContrast(ArrayRef<CellPair> pairs,
                                                ArrayRef<CellPair> curve,
                                                const MetricInfo &info,
                                                const Thresholds &thresholds) {
  bool isMemory =
      info.metric != Metric::Time && info.metric != Metric::Instructions;
  Contrast contrast{Aspect::Exponent, info.metric};
  contrast.threshold =
      curve.front()
          .thresholdsIn(thresholds)
          .exponent.value_or(isMemory ? kMemoryExponentThreshold
                                      : kExponentThreshold);
  std::vector<double> sizes;
  for (const CellPair &pair : reverse(curve)) {
    if (sizes.size() == kFittedSizes || !hasLogRatio(pair, info.metric) ||
        pair.mixesMethods() || pair.latest().cell.slots == 0)
      continue;
    Obstacle obstacle = findObstacle(pair, info.metric);
    if (obstacle == Obstacle::Toolchain && info.kind == MetricKind::Exact)
      contrast.threshold =
          std::max(contrast.threshold, kExponentThresholdAcrossToolchains);
    else if (obstacle != Obstacle::None)
      continue;
    sizes.push_back(std::log(double(pair.latest().cell.slots)));
    contrast.terms.push_back({static_cast<size_t>(&pair - pairs.data()), 0});
  }
  if (sizes.size() < 2)
    return std::nullopt;
  for (auto [term, weight] : zip_equal(contrast.terms, slopeWeights(sizes)))
    term.weight = weight;
  std::ranges::reverse(contrast.terms);
  return contrast;
}

std::vector<Contrast> slotbench::makeContrasts(ArrayRef<CellPair> pairs,
                                               const Thresholds &thresholds) {
  std::vector<Contrast> contrasts;
  for (auto [index, pair] : enumerate(pairs))
    for (const MetricInfo &info : kMetrics)
      if (info.kind == MetricKind::Noisy && hasLogRatio(pair, info.metric) &&
          findObstacle(pair, info.metric) == Obstacle::None)
        contrasts.push_back(
            {Aspect::Value,
             info.metric,
             {{index, 1}},
             std::log1p(thresholdOf(pair, info.metric, thresholds))});
  for (ArrayRef<CellPair> curve : splitCurves(pairs))
    for (const MetricInfo &info : kMetrics)
      if (curve.size() > 1 && info.isCost())
        if (auto contrast = exponentContrast(pairs, curve, info, thresholds))
          contrasts.push_back(std::move(*contrast));
  return contrasts;
}

std::optional<Contrast>
slotbench::makeSuiteContrast(ArrayRef<Contrast> contrasts) {
  Contrast suite{Aspect::Value, Metric::Time};
  for (const Contrast &cell : contrasts)
    if (cell.aspect == Aspect::Value && cell.metric == Metric::Time) {
      suite.terms.push_back(cell.terms.front());
      suite.threshold += cell.threshold;
    }
  if (suite.terms.size() < 3)
    return std::nullopt;
  // With the mean threshold, the suite passes whenever all its cells do.
  auto count = double(suite.terms.size());
  suite.threshold /= count;
  for (Contrast::Term &term : suite.terms)
    term.weight = 1 / count;
  return suite;
}

std::optional<Judgement> slotbench::judgeChange(const Interval &sum,
                                                double threshold) {
  if (sum.low > 0 && sum.value > threshold)
    return Judgement::Regression;
  if (sum.high < 0 && sum.value < -threshold)
    return Judgement::Improvement;
  return std::nullopt;
}
