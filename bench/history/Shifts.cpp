// Applying thresholds to the levels of a series.

#include "bench/history/Shifts.h"
#include "bench/history/Cuts.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// The value at `point`, or a neighbour's if it is no more than a blip.
static double withoutBlip(const Series &series, size_t point, double previous) {
  ArrayRef<double> ahead = ArrayRef(series.values).drop_front(point);
  // A timeout can be noise, so it must repeat as often as a slow time does.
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
    double value = withoutBlip(series, point, segments.back().last);
    if (value == segments.back().last)
      ++segments.back().end;
    else
      segments.push_back({point, point + 1, value, value});
  }
  return segments;
}

namespace {

/// An end of a segment.
struct Knot {
  size_t point = 0;
  double value = 0;
  double error = 0;
};

} // namespace

static Shift shiftBetween(Shift::Kind kind, Knot from, Knot to) {
  return {kind,       from.point + 1, to.point,
          from.value, to.value,       std::hypot(from.error, to.error)};
}

/// Each drift runs from one turning point of `knots` to the next.
static void addDrifts(const Series &series, ArrayRef<Knot> knots,
                      std::vector<Shift> &shifts) {
  Knot lowest = knots.front(), highest = knots.front(), start;
  int direction = 0;
  for (Knot knot : knots) {
    int turn = series.rises(lowest.value, knot.value)    ? 1
               : series.rises(knot.value, highest.value) ? -1
                                                         : 0;
    if (turn && turn != direction) {
      direction = turn;
      start = turn > 0 ? lowest : highest;
      shifts.push_back(shiftBetween(Shift::Kind::Drift, start, knot));
      lowest = highest = knot;
    } else if (direction &&
               direction * (knot.value - shifts.back().after) > 0) {
      shifts.back() = shiftBetween(Shift::Kind::Drift, start, knot);
      lowest = highest = knot;
    }
    if (knot.value <= lowest.value)
      lowest = knot;
    if (knot.value >= highest.value)
      highest = knot;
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
    // Near the threshold, the least wobble would count as a cure.
    shift.undone = shift.isRise() && !series.rises(shift.before, lowestSince) &&
                   lowestSince < std::midpoint(shift.before, shift.after);
  }
}

std::vector<Shift> slotbench::findShifts(const Series &series,
                                         ArrayRef<Segment> segments) {
  std::vector<Shift> shifts;
  std::vector<Knot> sinceStep;
  for (const Segment &segment : segments) {
    Knot first{segment.begin, segment.first, segment.error};
    if (!sinceStep.empty()) {
      Knot previous = sinceStep.back();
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
