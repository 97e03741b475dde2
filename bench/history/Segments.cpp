// Clipping outliers, and fitting levels and slopes between cuts.

#include "bench/history/Segments.h"
#include "bench/analysis/Statistics.h"
#include "bench/history/Cuts.h"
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

/// A running median keeps the edge of any level that fills most of its window.
static std::vector<double> clipOutliers(ArrayRef<double> values) {
  size_t window = std::min(2 * kShortestLevel - 1, values.size());
  double reach = 2 * estimateNoise(values);
  std::vector<double> clipped;
  for (auto [point, value] : enumerate(values)) {
    size_t start =
        std::min(point - std::min(point, window / 2), values.size() - window);
    double level = median(values.slice(start, window));
    clipped.push_back(std::clamp(value, level - reach, level + reach));
  }
  return clipped;
}

static Segment fitLevel(ArrayRef<double> values, size_t begin, size_t end) {
  double level = mean(values.slice(begin, end - begin));
  return {begin, end, level, level};
}

static Segment fitLine(ArrayRef<double> values, size_t begin, size_t end) {
  std::vector<double> points(end - begin);
  std::iota(points.begin(), points.end(), 0);
  double slope = fitSlope(points, values.slice(begin, end - begin)).value;
  Segment line = fitLevel(values, begin, end);
  line.first -= slope * points.back() / 2;
  line.last += slope * points.back() / 2;
  return line;
}

static double squaredError(ArrayRef<double> values, ArrayRef<Segment> fit) {
  std::vector<double> residuals = residualsOf(values, fit);
  return std::inner_product(residuals.begin(), residuals.end(),
                            residuals.begin(), 0.0);
}

std::vector<Segment> slotbench::findSegments(ArrayRef<double> values,
                                             double falseAlarms) {
  std::vector<double> clipped = clipOutliers(values);
  Cuts cuts = findCuts(values, clipped, falseAlarms);
  std::vector<Segment> segments;
  for (auto [begin, end] : zip(cuts.bounds, drop_begin(cuts.bounds))) {
    segments.push_back(fitLevel(clipped, begin, end));
    while (segments.size() > 1) {
      ArrayRef<Segment> stairs = ArrayRef(segments).take_back(2);
      Segment line = fitLine(clipped, stairs.front().begin, end);
      if (squaredError(clipped, line) >= squaredError(clipped, stairs))
        break;
      segments.pop_back();
      segments.back() = line;
    }
  }
  // The end of a sloping line is half as certain as its middle.
  for (Segment &segment : segments)
    segment.error = std::sqrt(cuts.variance / double(segment.size())) *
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
