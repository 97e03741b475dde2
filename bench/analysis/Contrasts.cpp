// Which contrasts a set of pairs has, and their thresholds.

#include "bench/analysis/Contrasts.h"
#include "bench/analysis/Curves.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Over three sizes a factor of four apart, this is a quadratic term that adds
/// 6% at the largest.
static constexpr double kExponentThreshold = 0.02;
/// Between close sizes, that would be lost in noise. So the change in cost must
/// also grow by this much from the smallest size to the largest.
static constexpr double kLeastGrowthOfChange = 0.05;
/// Buffers grow in steps, which bends memory curves with no change in order.
static constexpr double kMemoryExponentThreshold = 0.1;
/// Another compiler shifts the balance of a curve's terms, but not their order.
static constexpr double kExponentThresholdAcrossToolchains = 0.15;
/// A tool's single run is cold, and ours are warm. So across methods a time
/// must double, and grow by more than page faults and lazy set-up can explain.
static constexpr double kThresholdAcrossMethods = 1.0;
static constexpr double kColdStartNanoseconds = 5e6;

double slotbench::thresholdOf(const CellPair &pair, Metric metric,
                              const Thresholds &thresholds) {
  double fraction = pair.thresholdsIn(thresholds).fractionOf(metric);
  if (metric != Metric::Time || !pair.mixesMethods())
    return fraction;
  double shorter = std::min(pair.before->values[metric]->median,
                            pair.after->values[metric]->median);
  return std::max(
      {fraction, kThresholdAcrossMethods, kColdStartNanoseconds / shorter});
}

static bool hasLogRatio(const CellPair &pair, Metric metric) {
  return pair.bothOk() && pair.before->median(metric) > 0 &&
         pair.after->median(metric) > 0;
}

/// `span` is the logarithm of the largest size over the smallest.
static double exponentThreshold(const CellPair &pair, const MetricInfo &info,
                                double span, const Thresholds &thresholds) {
  bool isMemory =
      info.metric != Metric::Time && info.metric != Metric::Instructions;
  double threshold =
      pair.thresholdsIn(thresholds)
          .exponent.value_or(
              std::max(isMemory ? kMemoryExponentThreshold : kExponentThreshold,
                       kLeastGrowthOfChange / span));
  if (findObstacle(pair, info.metric) == Obstacle::Toolchain)
    return std::max(threshold, kExponentThresholdAcrossToolchains);
  return threshold;
}

static bool canBeFitted(const CellPair &pair, const MetricInfo &info) {
  if (!hasLogRatio(pair, info.metric) || pair.mixesMethods() ||
      pair.latest().cell.slots == 0)
    return false;
  Obstacle obstacle = findObstacle(pair, info.metric);
  return obstacle == Obstacle::None ||
         (obstacle == Obstacle::Toolchain && info.kind == MetricKind::Exact);
}

static std::optional<Contrast> exponentContrast(ArrayRef<CellPair> pairs,
                                                ArrayRef<CellPair> curve,
                                                const MetricInfo &info,
                                                const Thresholds &thresholds) {
  std::vector<size_t> usable;
  for (const CellPair &pair : curve)
    if (canBeFitted(pair, info))
      usable.push_back(&pair - pairs.data());
  if (usable.size() < 2)
    return std::nullopt;
  ArrayRef<size_t> fitted = ArrayRef(usable).take_back(kFittedSizes);
  std::vector<double> sizes;
  for (size_t index : fitted)
    sizes.push_back(std::log(double(pairs[index].latest().cell.slots)));

  Contrast contrast{Aspect::Exponent, info.metric};
  for (auto [index, weight] : zip_equal(fitted, slopeWeights(sizes)))
    contrast.terms.push_back({index, weight});
  contrast.threshold = exponentThreshold(
      pairs[fitted.back()], info, sizes.back() - sizes.front(), thresholds);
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
