// Finds the changes in a metric's series over commits that pass its threshold:
// sudden ones (steps) and gradual ones (drifts).

#include "bench/history/Shifts.h"
#include "bench/history/ChangePoints.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// Returns the value at `point` or, if that is a lone outlier, a neighbour's.
static double withoutOutlier(const Series &series, size_t point,
                             double previous) {
  ArrayRef<double> ahead = ArrayRef(series.values).drop_front(point);
  // A timeout can be noise, so it counts only after several runs in a row.
  if (series.kind == Series::Kind::Limit)
    return ahead.size() >= kShortestLevel &&
                   all_equal(ahead.take_front(kShortestLevel))
               ? ahead[0]
               : previous;
  if (ahead.size() == 1)
    return ahead[0];
  auto [low, high] = std::minmax(previous, ahead[1]);
  return std::clamp(ahead[0], low, high);
}

std::vector<Segment> slotbench::findExactSegments(const Series &series) {
  std::vector<Segment> segments = {{0, 1, series.values[0], series.values[0]}};
  for (size_t point = 1; point < series.values.size(); ++point) {
    double value = withoutOutlier(series, point, segments.back().last);
    if (value == segments.back().last)
      ++segments.back().end;
    else
      segments.push_back({point, point + 1, value, value});
  }
  return segments;
}

namespace {

/// The first or last point of a segment.
struct Endpoint {
  size_t point = 0;
  double value = 0;
  double error = 0;
};

} // namespace

static Shift shiftBetween(Shift::Kind kind, Endpoint from, Endpoint to) {
  return {kind,       from.point + 1, to.point,
          from.value, to.value,       std::hypot(from.error, to.error)};
}

/// Adds a drift for each rise or fall of `endpoints` that passes the threshold.
/// A drift lasts from one turning point to the next.
static void addDrifts(const Series &series, ArrayRef<Endpoint> endpoints,
                      std::vector<Shift> &shifts) {
  Endpoint lowest = endpoints.front(), highest = endpoints.front(), start;
  int direction = 0;
  for (Endpoint endpoint : endpoints) {
    int turn = series.rises(lowest.value, endpoint.value)    ? 1
               : series.rises(endpoint.value, highest.value) ? -1
                                                             : 0;
    if (turn && turn != direction) {
      direction = turn;
      start = turn > 0 ? lowest : highest;
      shifts.push_back(shiftBetween(Shift::Kind::Drift, start, endpoint));
      lowest = highest = endpoint;
    } else if (direction &&
               direction * (endpoint.value - shifts.back().after) > 0) {
      shifts.back() = shiftBetween(Shift::Kind::Drift, start, endpoint);
      lowest = highest = endpoint;
    }
    if (endpoint.value <= lowest.value)
      lowest = endpoint;
    if (endpoint.value >= highest.value)
      highest = endpoint;
  }
}

static void markUndone(const Series &series, ArrayRef<Segment> segments,
                       MutableArrayRef<Shift> shifts) {
  double lowestSince = HUGE_VAL;
  for (Shift &shift : reverse(shifts)) {
    for (; !segments.empty() && segments.back().end > shift.last;
         segments = segments.drop_back())
      lowestSince = std::min(
          {lowestSince, segments.back().at(shift.last), segments.back().last});
    // The series must also come back at least half way. Otherwise the smallest
    // dip would undo a rise that had barely passed the threshold.
    shift.undone = shift.isRise() && !series.rises(shift.before, lowestSince) &&
                   lowestSince < std::midpoint(shift.before, shift.after);
  }
}

std::vector<Shift> slotbench::findShifts(const Series &series,
                                         ArrayRef<Segment> segments) {
  std::vector<Shift> shifts;
  std::vector<Endpoint> sinceStep;
  for (const Segment &segment : segments) {
    Endpoint first{segment.begin, segment.first, segment.error};
    if (!sinceStep.empty()) {
      Endpoint previous = sinceStep.back();
      if (series.rises(previous.value, first.value) ||
          series.rises(first.value, previous.value)) {
        addDrifts(series, sinceStep, shifts);
        shifts.push_back(shiftBetween(Shift::Kind::Step, previous, first));
        sinceStep.clear();
      }
    }
    sinceStep.push_back(first);
    sinceStep.push_back({segment.end - 1, segment.last, segment.error});
  }
  addDrifts(series, sinceStep, shifts);
  markUndone(series, segments, shifts);
  return shifts;
}
