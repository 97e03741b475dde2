// Lists the contrasts (statistical comparisons of new results with the base)
// and chooses their thresholds. A cell is one workload at one size under one
// variant.

#include "bench/analysis/Contrasts.h"
#include "bench/analysis/Growth.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// The default threshold for the mean time of all cells. It is below the 3% of
/// one cell, so that a slowdown of exactly 3% in every cell is found.
static constexpr double kSuiteThresholdPercent = 2;
static constexpr size_t kFewestCellsOfSuite = 3;
/// Building with another compiler changes the constant factors in a cost. That
/// moves a fitted exponent a little, and much less than a change of order does.
static constexpr double kExponentThresholdAcrossToolchains = 0.15;
/// An external tool is timed once in a fresh process, and an in-process pass
/// after a warm-up. So between the two a time must double, and grow by more
/// than page faults and lazy initialisation can explain.
static constexpr double kThresholdAcrossMethods = 1.0;
static constexpr double kColdStartNanoseconds = 5e6;

double slotbench::thresholdOf(const CellPair &pair, Metric metric,
                              const Thresholds &thresholds) {
  double fraction = pair.thresholdsIn(thresholds).fractionOf(metric);
  double smaller = std::min(pair.judged(*pair.before, metric).value_or(0),
                            pair.judged(*pair.after, metric).value_or(0));
  if (metric == Metric::PeakRss && pair.bothHave(Metric::EmptyRss))
    return std::max(fraction, kLeastRssChange / smaller);
  if (metric == Metric::Time && pair.mixesMethods())
    return std::max(
        {fraction, kThresholdAcrossMethods, kColdStartNanoseconds / smaller});
  return fraction;
}

static bool hasLogRatio(const CellPair &pair, Metric metric) {
  return pair.bothOk() && pair.before->median(metric) > 0 &&
         pair.after->median(metric) > 0;
}

static bool canBeFitted(const CellPair &pair, const MetricInfo &info) {
  if (!hasLogRatio(pair, info.metric) || pair.mixesMethods() ||
      pair.latest().cell.slots == 0)
    return false;
  // An RSS this close to an empty module's is mostly library code paged in.
  if (info.metric == Metric::PeakRss &&
      pair.judged(*pair.before, info.metric) < kLeastRssChange)
    return false;
  std::optional<Condition> mismatch = findMismatch(pair, info.metric);
  return !mismatch ||
         (mismatch == Condition::Toolchain && info.kind == MetricKind::Exact);
}

/// Returns the contrast for the k in cost ~ size^k, or nothing if fewer than
/// two sizes compare. `curve` indexes the pairs of one workload and variant.
static std::optional<Contrast> exponentContrast(ArrayRef<CellPair> pairs,
                                                ArrayRef<size_t> curve,
                                                const MetricInfo &info,
                                                const Thresholds &thresholds) {
  std::map<uint64_t, size_t> bySize;
  for (size_t index : curve)
    if (canBeFitted(pairs[index], info))
      bySize[pairs[index].latest().cell.slots] = index;
  if (bySize.size() < 2)
    return std::nullopt;
  while (bySize.size() > kFittedSizes)
    bySize.erase(bySize.begin());

  Contrast contrast{Aspect::Exponent, info.metric};
  CostCurve base{info.metric};
  for (auto [size, index] : bySize) {
    const CellPair &pair = pairs[index];
    contrast.cells.push_back(index);
    base.sizes.push_back(double(size));
    base.costs.push_back(pair.judged(*pair.before, info.metric).value_or(0));
  }
  const CellPair &largest = pairs[contrast.cells.back()];
  contrast.threshold =
      exponentThreshold(base, largest.thresholdsIn(thresholds));
  if (findMismatch(largest, info.metric))
    contrast.threshold =
        std::max(contrast.threshold, kExponentThresholdAcrossToolchains);
  return contrast;
}

/// Returns the contrast for the mean time of all cells. It uses the mean of the
/// cells' thresholds, so with a user's thresholds it passes if all cells do.
static Contrast suiteContrast(ArrayRef<CellPair> pairs,
                              ArrayRef<Contrast> ofCells,
                              Thresholds thresholds) {
  std::optional<double> &usual = thresholds.general.percent[Metric::Time];
  usual = usual.value_or(kSuiteThresholdPercent);
  Contrast suite{Aspect::Value, Metric::Time};
  for (const Contrast &cell : ofCells)
    if (cell.metric == Metric::Time)
      suite.cells.push_back(cell.cells.front());
  for (size_t index : suite.cells)
    suite.threshold +=
        std::log1p(thresholdOf(pairs[index], Metric::Time, thresholds)) /
        double(suite.cells.size());
  return suite;
}

std::vector<Contrast> slotbench::makeContrasts(ArrayRef<CellPair> pairs,
                                               const Thresholds &thresholds) {
  std::vector<Contrast> contrasts;
  std::map<std::pair<StringRef, StringRef>, SmallVector<size_t>> curves;
  for (auto [index, pair] : enumerate(pairs)) {
    const CellKey &cell = pair.latest().cell;
    curves[{cell.workload, cell.variant}].push_back(index);
    for (const MetricInfo &info : kMetrics)
      if (info.kind == MetricKind::Noisy && hasLogRatio(pair, info.metric) &&
          !findMismatch(pair, info.metric))
        contrasts.push_back(
            {Aspect::Value,
             info.metric,
             {index},
             std::log1p(thresholdOf(pair, info.metric, thresholds))});
  }
  if (Contrast suite = suiteContrast(pairs, contrasts, thresholds);
      suite.cells.size() >= kFewestCellsOfSuite)
    contrasts.push_back(std::move(suite));
  for (ArrayRef<size_t> curve : make_second_range(curves))
    for (const MetricInfo &info : kMetrics)
      if (curve.size() > 1 && info.isCost())
        if (auto contrast = exponentContrast(pairs, curve, info, thresholds))
          contrasts.push_back(std::move(*contrast));
  return contrasts;
}
