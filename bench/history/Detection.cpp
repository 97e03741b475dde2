// Two passes over the noisy series, then a vote on where their steps are.

#include "bench/history/Detection.h"
#include "bench/history/Cuts.h"
#include "bench/history/Shifts.h"
#include "bench/support/Median.h"
#include "bench/support/Parallel.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// The chance that a flat history has a cut in any of its series.
static constexpr double kFalseAlarms = 0.002;
/// With fewer series in a run, their median is as much theirs as the machine's.
static constexpr size_t kFewestWitnesses = 5;
/// A gain that is lost again within this many runs is taken for chance.
static constexpr size_t kLongestSpell = 12;
/// How far from its cut, in points, a step is looked for.
static constexpr size_t kSearchReach = 12;
/// The least likelihood, as a share of the best, of a place that a step may be
/// moved to.
static constexpr double kPlausible = 0.01;

namespace {

struct NoisySeries {
  Series *series;
  std::vector<double> logs;
  std::vector<Segment> segments;
};

/// A noisy step, and the chance that it is at each of the points near its cut.
struct Ballot {
  const Series *series;
  Shift *step;
  std::vector<std::pair<size_t, double>> places;
};

} // namespace

/// Subtracts each run's median residual. Residuals hold no step, so a commit
/// that slows every cell is not taken for a slow machine.
static void removeSharedNoise(MutableArrayRef<NoisySeries> noisy, Metric metric,
                              size_t runs) {
  auto ofMetric = make_filter_range(noisy, [&](const NoisySeries &each) {
    return each.series->metric == metric;
  });
  std::vector<std::vector<double>> byRun(runs);
  for (const NoisySeries &each : ofMetric) {
    std::vector<double> residuals = residualsOf(each.logs, each.segments);
    for (auto [run, residual] : zip(each.series->runs, residuals))
      byRun[run].push_back(residual);
  }
  std::vector<double> shared(runs);
  for (auto [noise, residuals] : zip(shared, byRun))
    if (residuals.size() >= kFewestWitnesses)
      noise = median(residuals);
  for (NoisySeries &each : ofMetric)
    for (auto [run, value] : zip(each.series->runs, each.logs))
      value -= shared[run];
}

/// Student's t with three degrees of freedom, up to a factor.
static double kernel(double distance) {
  double root = 3 + distance * distance;
  return 1 / (root * root);
}

/// How likely the step between two segments is at each nearby point. The noise
/// is modelled by the series' own residuals, since it is far from normal: a run
/// can be much too slow by chance, but not much too fast.
static std::vector<std::pair<size_t, double>>
weighPlaces(const NoisySeries &noisy, const Segment &before,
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

  // Neighbouring steps get half a segment each, and so stay in order.
  size_t first = after.begin - std::min(kSearchReach, (before.size() - 1) / 2);
  size_t last = after.begin + std::min(kSearchReach, (after.size() - 1) / 2);
  std::vector<std::pair<size_t, double>> places = {{first, 0}};
  for (size_t point = first; point < last; ++point)
    places.emplace_back(point + 1, places.back().second +
                                       logDensity(point, before) -
                                       logDensity(point, after));
  double best = max_element(places, less_second())->second, total = 0;
  for (double &weight : make_second_range(places))
    total += weight = std::exp(weight - best);
  erase_if(places, [](const auto &place) { return place.second < kPlausible; });
  for (double &weight : make_second_range(places))
    weight /= total;
  return places;
}

/// A machine is now and then faster for a few runs, and its return to the usual
/// level is no regression.
static void dropFastSpells(Series &series) {
  std::vector<Shift> kept;
  for (const Shift &shift : series.shifts) {
    if (!kept.empty() && !kept.back().isRise() && shift.isRise() &&
        shift.first - kept.back().last < kLongestSpell &&
        !series.rises(kept.back().before, shift.after) &&
        !series.rises(shift.after, kept.back().before))
      kept.pop_back();
    else
      kept.push_back(shift);
  }
  series.shifts = std::move(kept);
}

static void addNoisyShifts(const NoisySeries &noisy,
                           std::vector<Ballot> &ballots) {
  std::vector<Segment> levels = noisy.segments;
  for (Segment &level : levels) {
    level.first = std::exp(level.first);
    level.last = std::exp(level.last);
  }
  noisy.series->shifts = findShifts(*noisy.series, levels);
  dropFastSpells(*noisy.series);
  for (Shift &shift : noisy.series->shifts)
    if (shift.kind == Shift::Kind::Step) {
      auto after = partition_point(noisy.segments, [&](const Segment &segment) {
        return segment.begin < shift.first;
      });
      ballots.push_back(
          {noisy.series, &shift, weighPlaces(noisy, after[-1], *after)});
    }
}

/// Moves each noisy step to the plausible run that has the most votes.
static void placeByVote(const History &history, ArrayRef<Ballot> ballots) {
  std::map<std::pair<size_t, bool>, double> votes;
  for (const Ballot &ballot : ballots)
    for (auto [point, chance] : ballot.places)
      votes[{ballot.series->runs[point], ballot.step->isRise()}] += chance;
  // An exact step is certain, and outvotes all the noisy ones.
  for (const Series &series : history.series)
    for (const Shift &shift : series.shifts)
      if (!series.isNoisy() && shift.kind == Shift::Kind::Step)
        votes[{series.runs[shift.first], shift.isRise()}] +=
            double(ballots.size());

  for (const Ballot &ballot : ballots) {
    auto votesFor = [&](const std::pair<size_t, double> &place) {
      return votes[{ballot.series->runs[place.first], ballot.step->isRise()}];
    };
    ballot.step->first = ballot.step->last =
        std::ranges::max(ballot.places, {}, votesFor).first;
  }
}

void slotbench::detectShifts(History &history) {
  std::vector<NoisySeries> noisy;
  for (Series &series : history.series) {
    if (!series.isNoisy()) {
      series.shifts = findShifts(series, findExactSegments(series));
      continue;
    }
    NoisySeries &each = noisy.emplace_back(&series, series.values);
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
      removeSharedNoise(noisy, info.metric, history.runs.size());
  segmentAll();

  std::vector<Ballot> ballots;
  for (const NoisySeries &each : noisy)
    addNoisyShifts(each, ballots);
  placeByVote(history, ballots);
}
