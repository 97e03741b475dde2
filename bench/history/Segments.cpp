// Clips outliers, and fits a level or a slope between change points.

#include "bench/history/Segments.h"
#include "bench/analysis/Statistics.h"
#include "bench/history/ChangePoints.h"
#include "bench/support/Median.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

double Segment::at(size_t point) const {
  if (size() < 2)
    return first;
  size_t offset = std::clamp(point, begin, end - 1) - begin;
  return std::lerp(first, last, double(offset) / double(size() - 1));
}

/// Returns `values`, each clamped to within two deviations of the running
/// median, which keeps the edges of steps sharp. At the ends of the series the
/// window is not centred, so the median is extrapolated along the usual slope.
static std::vector<double> clipOutliers(ArrayRef<double> values) {
  size_t window = std::min(2 * kShortestLevel - 1, values.size());
  double reach = 2 * estimateNoise(values);
  std::vector<double> rises(values.size());
  std::adjacent_difference(values.begin(), values.end(), rises.begin());
  double slope = values.size() > 1 ? median(ArrayRef(rises).drop_front()) : 0;
  std::vector<double> clipped;
  for (auto [point, value] : enumerate(values)) {
    size_t start =
        std::min(point - std::min(point, window / 2), values.size() - window);
    double level = median(values.slice(start, window)) +
                   slope * (double(point - start) - double(window - 1) / 2);
    clipped.push_back(std::clamp(value, level - reach, level + reach));
  }
  return clipped;
}

static Segment fitLevel(ArrayRef<double> values, size_t begin, size_t end) {
  double level = mean(values.slice(begin, end - begin));
  return {begin, end, level, level};
}

static Segment fitSloping(ArrayRef<double> values, size_t begin, size_t end) {
  auto [start, slope] = fitLine(values.slice(begin, end - begin));
  return {begin, end, start, start + slope * double(end - begin - 1)};
}

/// Returns a sloping segment if the slope is significant, and otherwise a flat
/// one. A bend in a short series inflates the variance about a line, so a rise
/// above `kLargestMachineGain` is also tested against the run-to-run noise.
static Segment fitSegment(ArrayRef<double> values, size_t begin, size_t end,
                          const ChangePoints &changePoints,
                          double falseAlarms) {
  constexpr double kDeviationsOfLargeRise = 6;
  if (end - begin < 2 * kShortestLevel)
    return fitLevel(values, begin, end);
  Segment line = fitSloping(values, begin, end);
  double rise = std::abs(line.last - line.first);
  double errorPerDeviation = std::sqrt(12 / double(line.size()));
  double needed = criticalT(falseAlarms / 2, changePoints.degreesOfFreedom) *
                  std::sqrt(changePoints.variance);
  if (rise > std::log1p(kLargestMachineGain))
    needed = std::min(needed, kDeviationsOfLargeRise * estimateNoise(values));
  return rise > needed * errorPerDeviation ? line
                                           : fitLevel(values, begin, end);
}

static double squaredError(ArrayRef<double> values, ArrayRef<Segment> fit) {
  std::vector<double> residuals = residualsOf(values, fit);
  return std::inner_product(residuals.begin(), residuals.end(),
                            residuals.begin(), 0.0);
}

std::vector<Segment> slotbench::findSegments(ArrayRef<double> values,
                                             double falseAlarms) {
  std::vector<double> clipped = clipOutliers(values);
  ChangePoints changePoints = findChangePoints(values, clipped, falseAlarms);
  std::vector<Segment> segments;
  for (auto [begin, end] :
       zip(changePoints.bounds, drop_begin(changePoints.bounds))) {
    segments.push_back(
        fitSegment(clipped, begin, end, changePoints, falseAlarms));
    while (segments.size() > 1) {
      ArrayRef<Segment> lastTwo = ArrayRef(segments).take_back(2);
      Segment line = fitSloping(clipped, lastTwo.front().begin, end);
      if (squaredError(clipped, line) >= squaredError(clipped, lastTwo))
        break;
      segments.pop_back();
      segments.back() = line;
    }
  }
  // The standard error of a fitted line is twice as large at its ends.
  for (Segment &segment : segments)
    segment.error = std::sqrt(changePoints.variance / double(segment.size())) *
                    (segment.first == segment.last ? 1 : 2);
  return segments;
}

std::vector<double> slotbench::residualsOf(ArrayRef<double> values,
                                           ArrayRef<Segment> segments) {
  std::vector<double> residuals;
  for (const Segment &segment : segments)
    for (size_t point = segment.begin; point < segment.end; ++point)
      residuals.push_back(values[point] - segment.at(point));
  return residuals;
}
