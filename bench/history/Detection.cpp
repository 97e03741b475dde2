// Finds the shifts (lasting changes) in all series. A series is one metric of
// one cell (a workload, size and variant) over many commits, and a step is a
// sudden shift. Exact metrics are compared from run to run. Time and RSS are
// noisy, and their logarithms go through these stages:
//
// 1. Each series is divided into flat or sloping segments (Segments.h).
// 2. Noise that all cells of a run share is subtracted, and stage 1 is rerun.
// 3. Changes between segments that pass the threshold become shifts (Shifts.h).
// 4. Shifts that are due to the machine are dropped: those that the reference
//    job shows too, and small gains that are soon lost again.
// 5. Each step moves to the plausible commit that the most cells point to.

#include "bench/history/Detection.h"
#include "bench/history/ChangePoints.h"
#include "bench/history/Shifts.h"
#include "bench/support/Median.h"
#include "bench/support/Parallel.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// The allowed chance that a flat history has a change point in any series.
static constexpr double kFalseAlarms = 0.002;
/// A run needs this many series before their median residual is taken as the
/// machine's noise.
static constexpr size_t kFewestForSharedNoise = 5;
/// A speed-up that is lost again within this many runs may be the machine's
/// doing. The limit triples if more than `kOftenFastShare` of the series' other
/// points are that fast too.
static constexpr size_t kLongestFastPeriod = 12;
static constexpr double kOftenFastShare = 0.02;
/// The times of the reference job (fixed work that tracks the machine's speed)
/// are compared over this many runs on each side of a shift.
static constexpr size_t kReferenceWindow = 9;
/// A step may move this many points away from its change point.
static constexpr size_t kSearchRadius = 12;
/// A step may move only to a point that is at least this likely, relative to
/// the likeliest point.
static constexpr double kLeastProbability = 0.01;

namespace {

struct NoisySeries {
  Series *series;
  /// The logarithms of the series' values. Exponents are kept as they are.
  std::vector<double> logs;
  std::vector<Segment> segments;
};

/// A step in a noisy series, and the chance that it is at each nearby point.
struct UncertainStep {
  const Series *series;
  Shift *step;
  std::vector<std::pair<size_t, double>> places;
};

} // namespace

/// Subtracts each run's median residual from the fitted segments. The segments
/// absorb steps, so a commit that slows every cell is not taken for noise.
static void removeSharedNoise(MutableArrayRef<NoisySeries> noisy, Metric metric,
                              size_t runs) {
  auto ofMetric = make_filter_range(noisy, [&](const NoisySeries &each) {
    return each.series->kind == Series::Kind::Value &&
           each.series->metric == metric;
  });
  std::vector<std::vector<double>> byRun(runs);
  for (const NoisySeries &each : ofMetric) {
    std::vector<double> residuals = residualsOf(each.logs, each.segments);
    for (auto [run, residual] : zip(each.series->runs, residuals))
      byRun[run].push_back(residual);
  }
  std::vector<double> shared(runs);
  for (auto [noise, residuals] : zip(shared, byRun))
    if (residuals.size() >= kFewestForSharedNoise)
      noise = median(residuals);
  for (NoisySeries &each : ofMetric)
    for (auto [run, value] : zip(each.series->runs, each.logs))
      value -= shared[run];
}

/// Returns the unnormalised density of Student's t with 3 degrees of freedom.
static double kernel(double distance) {
  double root = 3 + distance * distance;
  return 1 / (root * root);
}

/// Returns the chance that the step between two segments is at each nearby
/// point. The noise is modelled by a kernel density of the series' own
/// residuals, since it is skewed: a run can be much too slow by chance, but not
/// much too fast.
static std::vector<std::pair<size_t, double>>
estimateStepPositions(const NoisySeries &noisy, const Segment &before,
                      const Segment &after) {
  std::vector<double> residuals = residualsOf(noisy.logs, noisy.segments);
  double bandwidth = estimateNoise(noisy.logs) / 2;
  auto logDensity = [&](size_t point, const Segment &segment) {
    double residual = noisy.logs[point] - segment.at(point), density = 0;
    for (auto [index, other] : enumerate(residuals))
      if (index != point)
        density += kernel((residual - other) / bandwidth);
    return std::log(density);
  };

  // A step may move at most halfway into a segment, so steps stay in order.
  size_t first = after.begin - std::min(kSearchRadius, (before.size() - 1) / 2);
  size_t last = after.begin + std::min(kSearchRadius, (after.size() - 1) / 2);
  std::vector<std::pair<size_t, double>> places = {{first, 0}};
  for (size_t point = first; point < last; ++point)
    places.emplace_back(point + 1, places.back().second +
                                       logDensity(point, before) -
                                       logDensity(point, after));
  double best = max_element(places, less_second())->second, total = 0;
  for (double &weight : make_second_range(places))
    total += weight = std::exp(weight - best);
  erase_if(places,
           [](const auto &place) { return place.second < kLeastProbability; });
  for (double &weight : make_second_range(places))
    weight /= total;
  return places;
}

/// Whether `fall` and then `rise` are the machine running a little faster for a
/// while, and coming back to its usual level.
static bool isFastPeriod(const Series &series, const Shift &fall,
                         const Shift &rise) {
  if (fall.isRise() || !rise.isRise() ||
      rise.after > rise.before * (1 + kLargestMachineGain) ||
      series.rises(fall.before, rise.after) ||
      series.rises(rise.after, fall.before))
    return false;
  ArrayRef<double> values = series.values;
  auto isFast = [&](double value) {
    return value < std::midpoint(rise.before, rise.after);
  };
  auto fastElsewhere = double(count_if(values.take_front(fall.first), isFast) +
                              count_if(values.drop_front(rise.last), isFast));
  bool isOftenFast = fastElsewhere > kOftenFastShare * double(values.size());
  return rise.first - fall.last < kLongestFastPeriod * (isOftenFast ? 3 : 1);
}

static void dropFastPeriods(Series &series) {
  std::vector<Shift> kept;
  for (const Shift &shift : series.shifts)
    if (!kept.empty() && isFastPeriod(series, kept.back(), shift))
      kept.pop_back();
    else
      kept.push_back(shift);
  series.shifts = std::move(kept);
}

/// Returns the logarithm of the factor by which the reference job slowed down
/// over `shift`, or 0 if either side lacks reference times.
static double measureMachineChange(const Series &series, const Shift &shift) {
  size_t begin = 0, end = series.referenceTimes.size();
  if (end == 0)
    return 0;
  for (const Shift &other : series.shifts)
    if (other.last < shift.first)
      begin = other.last;
    else if (other.first > shift.last)
      end = std::min(end, other.first);
  ArrayRef<double> times = ArrayRef(series.referenceTimes).take_front(end);
  double before = median(
      times.slice(begin, shift.first - begin).take_back(kReferenceWindow));
  double after =
      median(times.drop_front(shift.last).take_front(kReferenceWindow));
  return before > 0 && after > 0 ? std::log(after / before) : 0;
}

/// Whether a change in the machine's speed explains most of `shift`, so that
/// the rest does not pass the threshold.
static bool isMachineChange(const Series &series, const Shift &shift) {
  double change = std::log(shift.after / shift.before);
  double machine = measureMachineChange(series, shift);
  if (change < 0)
    std::tie(change, machine) = std::pair(-change, -machine);
  return machine > change / 2 &&
         change - machine < std::log1p(series.threshold) + machine / 2;
}

/// Whether a shift in an exponent matters. A saving at the small sizes also
/// makes a curve steeper, so the order of growth must have changed, or the cost
/// at the largest size must have moved the same way.
static bool isChangeInGrowth(const Series &series, const Shift &shift) {
  const CostCurve *flat = &series.curves[shift.first - 1];
  const CostCurve *steep = &series.curves[shift.last];
  if (!shift.isRise())
    std::swap(flat, steep);
  auto [low, high] = fitAlike(*flat, *steep);
  double allowed = 1 + Thresholds::Set().fractionOf(series.metric);
  return series.rises(low.exponent, high.exponent, /*share=*/0.5) &&
         (isOfHigherOrder(*flat, *steep) ||
          (!series.isNoisy() &&
           steep->costs.back() > flat->costs.back() * allowed));
}

/// Sets the shifts of `series`, without those that are due to the machine or
/// that do not matter.
static void setShifts(Series &series, ArrayRef<Segment> levels) {
  series.shifts = findShifts(series, levels);
  bool isExponent = series.kind == Series::Kind::Exponent;
  if (!isExponent && !series.isNoisy())
    return;
  if (!isExponent)
    dropFastPeriods(series);
  std::vector<Shift> kept;
  copy_if(series.shifts, std::back_inserter(kept), [&](const Shift &shift) {
    return isExponent ? isChangeInGrowth(series, shift)
                      : !isMachineChange(series, shift);
  });
  series.shifts = std::move(kept);
}

static void addNoisyShifts(const NoisySeries &noisy,
                           std::vector<UncertainStep> &steps) {
  std::vector<Segment> levels = noisy.segments;
  if (noisy.series->kind == Series::Kind::Value)
    for (Segment &level : levels) {
      level.first = std::exp(level.first);
      level.last = std::exp(level.last);
    }
  setShifts(*noisy.series, levels);
  for (Shift &shift : noisy.series->shifts)
    if (shift.kind == Shift::Kind::Step) {
      auto after = partition_point(noisy.segments, [&](const Segment &segment) {
        return segment.begin < shift.first;
      });
      steps.push_back({noisy.series, &shift,
                       estimateStepPositions(noisy, after[-1], *after)});
    }
}

/// Moves each noisy step to the nearby run that is likeliest over all series,
/// since one commit often changes many cells.
static void alignSteps(ArrayRef<Series> allSeries,
                       ArrayRef<UncertainStep> steps) {
  std::map<std::pair<size_t, bool>, double> votes;
  for (const UncertainStep &each : steps)
    for (auto [point, chance] : each.places)
      votes[{each.series->runs[point], each.step->isRise()}] += chance;
  // A step in an exact metric is certain, so it outweighs all noisy steps.
  for (const Series &series : allSeries)
    for (const Shift &shift : series.shifts)
      if (!series.isNoisy() && shift.kind == Shift::Kind::Step)
        votes[{series.runs[shift.first], shift.isRise()}] +=
            double(steps.size());

  for (const UncertainStep &each : steps) {
    auto votesFor = [&](const std::pair<size_t, double> &place) {
      return votes[{each.series->runs[place.first], each.step->isRise()}];
    };
    each.step->first = each.step->last =
        std::ranges::max(each.places, {}, votesFor).first;
  }
}

void slotbench::detectShifts(MutableArrayRef<Series> allSeries) {
  std::vector<NoisySeries> noisy;
  size_t runs = 0;
  for (Series &series : allSeries) {
    runs = std::max(runs, series.runs.back() + 1);
    if (!series.isNoisy()) {
      setShifts(series, findExactSegments(series));
      continue;
    }
    NoisySeries &each = noisy.emplace_back(&series, series.values);
    if (series.kind == Series::Kind::Value)
      for (double &value : each.logs)
        value = std::log(value);
  }

  auto segmentAll = [&] {
    runInParallel(noisy.size(), /*jobs=*/0, [&](size_t index) {
      noisy[index].segments =
          findSegments(noisy[index].logs, kFalseAlarms / double(noisy.size()));
    });
  };
  segmentAll();
  for (const MetricInfo &info : kMetrics)
    if (info.kind == MetricKind::Noisy)
      removeSharedNoise(noisy, info.metric, runs);
  segmentAll();

  std::vector<UncertainStep> steps;
  for (const NoisySeries &each : noisy)
    addNoisyShifts(each, steps);
  alignSteps(allSeries, steps);
}
