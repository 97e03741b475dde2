// Judging time from two separate runs.
//
// The samples of one run share whatever the machine was doing then, so their
// spread understates how far two runs differ. Each cell's error therefore also
// has a term for drift, which no number of samples shrinks.

#include "bench/analysis/Compare.h"
#include "bench/analysis/Gate.h"
#include "bench/support/Format.h"
#include "bench/support/Median.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// The chance of a false alarm in time, over all cells together.
static constexpr double kFalseAlarmRate = 0.01;
/// Bounds on the deviation of a cell's log ratio between two runs. Changes that
/// spread wider than the upper one are real, and must not hide each other.
static constexpr double kLeastDrift = 0.05;
static constexpr double kMostDrift = 0.12;
/// The deviation taken for a cell with a single sample.
static constexpr double kLoneSampleError = 0.05;
/// Five samples leave two degrees of freedom, at which no change would show.
/// The drift term already guards against a spread that is small by chance.
static constexpr double kPriorFreedom = 3;
/// A change that is within the noise is "the same" only up to this size.
static constexpr double kLargestSame = 0.15;
/// Fewer cells than this say too little about drift, and get a usual value.
static constexpr size_t kCellsToEstimateDrift = 5;
static constexpr double kUsualDrift = 0.08;

static Estimate logLevel(const CellSummary &cell, Metric metric) {
  std::vector<double> logs = cell.logValues(metric);
  if (logs.size() == 1)
    return {logs.front(), kLoneSampleError};
  // Centred on the median, which is the figure that the verdict shows.
  Estimate level = trimmedMean(logs);
  level.value = median(logs);
  level.freedom += kPriorFreedom;
  return level;
}

static Estimate logRatio(const CellPair &pair, Metric metric) {
  return logLevel(*pair.after, metric) + logLevel(*pair.before, metric) * -1;
}

/// Most cells of a suite change alike or not at all, so the robust spread of
/// their changes is the machine's doing. It is doubled, since a disturbed
/// machine moves a few cells much further than the rest.
static double estimateDrift(ArrayRef<CellPair> pairs,
                            ArrayRef<Contrast> contrasts) {
  std::vector<double> changes;
  for (const Contrast &contrast : contrasts)
    if (contrast.aspect == Aspect::Value && contrast.metric == Metric::Time)
      changes.push_back(
          logRatio(pairs[contrast.terms.front().pair], Metric::Time).value);
  if (changes.size() < kCellsToEstimateDrift)
    return kUsualDrift;
  return std::clamp(2 * robustDeviation(changes), kLeastDrift, kMostDrift);
}

static Ruling judgeUnpaired(const Contrast &contrast, ArrayRef<CellPair> pairs,
                            double drift, double tail) {
  Estimate sum;
  double largestSame = 0;
  for (auto [pair, weight] : contrast.terms) {
    sum = sum + (logRatio(pairs[pair], contrast.metric) + Estimate{0, drift}) *
                    weight;
    largestSame += kLargestSame * std::abs(weight);
  }
  Interval interval = sum.interval(tail);
  if (std::optional<Judgement> change =
          judgeChange(interval, contrast.threshold))
    return {*change, interval};
  if (std::abs(sum.value) <=
      std::max(contrast.threshold, std::min(2 * sum.error, largestSame)))
    return {Judgement::Same, interval};
  return {Judgement::Inconclusive, interval,
          "separate runs can differ this much; 'slotbench ab' can decide"};
}

/// Leaves out the cells and metrics of the base that the new run lacks.
static void keepShared(std::vector<CellSummary> &before,
                       std::vector<CellPair> &pairs) {
  erase_if(pairs, [](const CellPair &pair) { return !pair.after; });
  for (const CellPair &pair : pairs)
    for (const MetricInfo &info : kMetrics)
      if (pair.bothOk() && !pair.after->values[info.metric])
        before[pair.before - before.data()].values[info.metric].reset();
}

Expected<Verdict> slotbench::compareRuns(const Results &before,
                                         const Results &after,
                                         const CompareOptions &options) {
  Thresholds thresholds = before.context.thresholds;
  thresholds.overrideWith(after.context.thresholds);
  thresholds.overrideWith(options.thresholds);
  thresholds.overrideEverywhere(options.everywhere);

  std::vector<CellSummary> baseCells = summarizeForGate(before);
  std::vector<CellSummary> newCells = summarizeForGate(after);
  std::vector<CellPair> pairs = pairRuns(baseCells, newCells);
  if (options.partial)
    keepShared(baseCells, pairs);
  std::vector<Contrast> contrasts = makeContrasts(pairs, thresholds);

  auto noisy = double(count_if(contrasts, [](const Contrast &contrast) {
    return infoOf(contrast.metric).kind == MetricKind::Noisy;
  }));
  double tail = kFalseAlarmRate / std::max(noisy, 1.0);
  double drift = estimateDrift(pairs, contrasts);
  Expected<Verdict> verdict = reachVerdict(
      {pairs, contrasts, thresholds,
       [&](const Contrast &contrast) {
         return judgeUnpaired(contrast, pairs, drift, tail);
       },
       reproduceByCompare(
           {options.program, after.context.sharedArguments, thresholds},
           options.basePath)});
  if (!verdict)
    return verdict;
  if (noisy > 0)
    verdict->notes.push_back(formatv(
        "These two runs cannot show a change in time under {0}. 'slotbench ab' "
        "and instruction counts can.",
        formatChange(std::expm1(Estimate{0, drift}.interval(tail).high))));
  if (!before.context.complete || !after.context.complete)
    verdict->notes.push_back(
        formatv("The {0} run was cut short; 'slotbench run --resume' ends it.",
                after.context.complete ? "base" : "new"));
  return verdict;
}
