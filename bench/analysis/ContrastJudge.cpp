// Estimates and tests each contrast: the change from the base to the new
// results in a cost or a growth exponent. It is computed from the ratios new /
// base of one or more cells (one workload, size and variant each).

#include "bench/analysis/ContrastJudge.h"
#include "bench/analysis/Growth.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// The contrast for the whole suite gets this share of the allowed false
/// alarms. The other noisy contrasts split the rest equally (Bonferroni's
/// correction).
static constexpr double kSuiteShare = 0.5;

ContrastJudge::ContrastJudge(ArrayRef<CellPair> pairs,
                             const Thresholds &thresholds,
                             const NoiseModel &noise)
    : pairs(pairs), noise(noise), contrasts(makeContrasts(pairs, thresholds)),
      noisyCount(count_if(contrasts, std::mem_fn(&Contrast::isNoisy))) {}

LogRatio ContrastJudge::logRatio(size_t cell, Metric metric) const {
  const CellPair &pair = pairs[cell];
  if (infoOf(metric).kind == MetricKind::Noisy)
    return noise.logRatio(pair, metric);
  return {{std::log(pair.judged(*pair.after, metric).value_or(0) /
                    pair.judged(*pair.before, metric).value_or(0))}};
}

static Estimate weightedSum(ArrayRef<LogRatio> ratios,
                            ArrayRef<double> weights) {
  Estimate sum;
  double sharedError = 0;
  for (auto [ratio, weight] : zip_equal(ratios, weights)) {
    sum = sum + ratio.estimate * weight;
    sharedError += ratio.sharedError * weight;
  }
  return sum + Estimate{0, std::abs(sharedError)};
}

/// Sets `answer.kind`. A regression or an improvement must be both significant
/// and larger than the threshold. Only a possible rise is inconclusive, so
/// making a cell slower never gives a milder result.
void ContrastJudge::judge(const Contrast &contrast,
                          ContrastAnswer &answer) const {
  const Estimate &change = answer.change;
  double share = contrast.isSuiteWide()
                     ? kSuiteShare
                     : (1 - kSuiteShare) / double(noisyCount + 1);
  if (std::abs(change.value) > contrast.threshold) {
    Interval strict = change.interval(share * noise.falseAlarmRate());
    if (strict.low > 0 || strict.high < 0) {
      answer.kind =
          change.value > 0 ? FindingKind::Regression : FindingKind::Improvement;
      return;
    }
  }
  if (!contrast.isNoisy())
    return;
  if (!noise.isSame(change, contrast.threshold))
    answer.kind = FindingKind::Inconclusive;
  answer.mayBeGain = !noise.isSame(change * -1, contrast.threshold);
}

ContrastAnswer ContrastJudge::answerValue(const Contrast &contrast) const {
  ContrastAnswer answer;
  SmallVector<LogRatio> ratios;
  double weight = 1 / double(contrast.cells.size());
  for (size_t cell : contrast.cells) {
    const CellPair &pair = pairs[cell];
    answer.before +=
        weight *
        std::log(pair.judged(*pair.before, contrast.metric).value_or(0));
    ratios.push_back(logRatio(cell, contrast.metric));
  }
  answer.change =
      weightedSum(ratios, SmallVector<double>(ratios.size(), weight));
  judge(contrast, answer);
  return answer;
}

ContrastAnswer ContrastJudge::answerExponent(const Contrast &contrast) const {
  Metric metric = contrast.metric;
  CostCurve before{metric}, after{metric};
  SmallVector<LogRatio> ratios;
  for (size_t cell : contrast.cells) {
    const CellPair &pair = pairs[cell];
    ratios.push_back(logRatio(cell, metric));
    before.sizes.push_back(double(pair.latest().cell.slots));
    before.costs.push_back(pair.judged(*pair.before, metric).value_or(0));
    after.costs.push_back(before.costs.back() *
                          std::exp(ratios.back().estimate.value));
  }
  after.sizes = before.sizes;
  auto [base, next] = fitAlike(before, after);
  ContrastAnswer answer{.before = base.exponent,
                        .change = weightedSum(ratios, next.weights)};
  answer.change.value = next.exponent - base.exponent;
  judge(contrast, answer);

  // A saving at the small sizes also makes a curve steeper. So a change in the
  // exponent counts only if the order of growth changed, or if the cost at the
  // largest size moved the same way. If the two sides were built with different
  // toolchains, their costs do not compare, and a wider threshold applies.
  size_t largest = contrast.cells.back();
  if (isOfHigherOrder(before, after) || isOfHigherOrder(after, before) ||
      findMismatch(pairs[largest], metric))
    return answer;
  ContrastAnswer end =
      answerValue({Aspect::Value,
                   metric,
                   {largest},
                   std::log1p(thresholdOf(pairs[largest], metric, {}))});
  answer.mayBeGain &= end.mayBeGain;
  if (answer.kind == FindingKind::Improvement &&
      end.kind != FindingKind::Improvement)
    answer.kind = FindingKind::Same;
  else if (answer.kind <= FindingKind::Inconclusive)
    answer.kind = end.kind <= FindingKind::Inconclusive
                      ? std::max(answer.kind, end.kind)
                      : FindingKind::Same;
  return answer;
}

ContrastAnswer ContrastJudge::answer(const Contrast &contrast) const {
  return contrast.aspect == Aspect::Exponent ? answerExponent(contrast)
                                             : answerValue(contrast);
}
