// Proposes change points in a series, and drops those that noise can explain.

#include "bench/history/ChangePoints.h"
#include "bench/analysis/Statistics.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <numbers>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// The floor on a series' noise. Values are logarithms, so this is 0.01%.
static constexpr double kLeastNoise = 1e-4;
/// A step of this many standard errors is proposed as a change point. That is a
/// low bar, since every proposal is then tested.
static constexpr double kProposalThreshold = 4;

double slotbench::estimateNoise(ArrayRef<double> values) {
  if (values.size() < 2)
    return kLeastNoise;
  std::vector<double> differences(values.size());
  std::adjacent_difference(values.begin(), values.end(), differences.begin());
  return std::max(kLeastNoise,
                  robustDeviation(ArrayRef(differences).drop_front()) /
                      std::numbers::sqrt2);
}

/// A step of this height plus this many standard deviations is accepted without
/// a test. In a short series the tests would reject even so large a step.
static constexpr double kObviousJump = 0.15;
static constexpr double kObviousJumpDeviations = 6;

Line slotbench::fitLine(ArrayRef<double> values) {
  auto count = double(values.size());
  double middle = (count - 1) / 2, moment = 0;
  for (auto [point, value] : enumerate(values))
    moment += (double(point) - middle) * value;
  double slope = count < 2 ? 0 : 12 * moment / (count * (count * count - 1));
  return {mean(values) - slope * middle, slope};
}

namespace {

/// The range [begin, end) of a series, split before the point `at`.
struct Split {
  size_t begin = 0, at = 0, end = 0;
};

/// Counts outliers, and the bursts of consecutive outliers that they come in.
struct OutlierCount {
  double points = 0, outliers = 0, bursts = 0;
  bool inBurst = false;

  void add(bool isOutlier) {
    ++points;
    outliers += isOutlier;
    bursts += isOutlier && !inBurst;
    inBurst = isOutlier;
  }
  double share() const { return outliers / points; }
  double meanBurstLength() const { return outliers / bursts; }
};

class ChangePointFinder {
public:
  ChangePointFinder(ArrayRef<double> values, ArrayRef<double> clipped,
                    double falseAlarms)
      : values(values), clipped(clipped), sums(clipped.size() + 1),
        // Each test's significance level: a step may be anywhere, up or down.
        chance(falseAlarms / double(2 * values.size())) {
    std::partial_sum(clipped.begin(), clipped.end(), sums.begin() + 1);
  }

  ChangePoints find() {
    propose();
    while (true) {
      for (size_t index = 1; index + 1 < bounds.size(); ++index)
        bounds[index] = bestSplit(bounds[index - 1], bounds[index + 1]).at;
      fitLines();
      double variance = estimateVariance();
      std::optional<size_t> insignificant = findInsignificant(variance);
      if (!insignificant)
        return {bounds, variance, degreesOfFreedom()};
      bounds.erase(bounds.begin() + ptrdiff_t(*insignificant));
    }
  }

private:
  double meanOf(size_t begin, size_t end) const {
    return (sums[end] - sums[begin]) / double(end - begin);
  }
  double heightOf(Split split) const {
    return meanOf(split.at, split.end) - meanOf(split.begin, split.at);
  }
  /// Returns how much `split` reduces the sum of squared residuals.
  double gainOf(Split split) const {
    double height = heightOf(split);
    return height * height *
           double((split.at - split.begin) * (split.end - split.at)) /
           double(split.end - split.begin);
  }
  Split splitAt(size_t index) const {
    return {bounds[index - 1], bounds[index], bounds[index + 1]};
  }

  Split bestSplit(size_t begin, size_t end) const;
  Split bestSeededSplit(size_t begin, size_t end) const;
  void propose();
  void fitLines();
  double degreesOfFreedom() const {
    return std::max(1.0, double(values.size()) - 2 * double(bounds.size() - 1));
  }
  double estimateVariance() const;
  bool couldBeOutliers(Split split) const;
  std::optional<size_t> findInsignificant(double variance) const;

  ArrayRef<double> values, clipped;
  std::vector<double> sums;
  double chance;
  std::vector<size_t> bounds;
  /// For each point, the value there of the line fitted to its segment.
  std::vector<double> fitted;
};

} // namespace

/// Returns the split with most gain. The range needs 2 * kShortestLevel points.
Split ChangePointFinder::bestSplit(size_t begin, size_t end) const {
  Split best;
  double bestGain = -1;
  for (size_t at = begin + kShortestLevel; at + kShortestLevel <= end; ++at)
    if (double gain = gainOf({begin, at, end}); gain > bestGain) {
      best = {begin, at, end};
      bestGain = gain;
    }
  return best;
}

/// Like `bestSplit`, but also tries overlapping windows of half the range, a
/// quarter and so on. Over the whole range, a step and its reversal would
/// cancel.
Split ChangePointFinder::bestSeededSplit(size_t begin, size_t end) const {
  Split best = bestSplit(begin, end);
  for (size_t length = (end - begin) / 2; length >= 2 * kShortestLevel;
       length /= 2)
    for (size_t start = begin; start + length <= end; start += length / 2)
      if (Split split = bestSplit(start, start + length);
          gainOf(split) > gainOf(best))
        best = split;
  return best;
}

void ChangePointFinder::propose() {
  double leastGain = std::pow(kProposalThreshold * estimateNoise(values), 2);
  bounds = {0, values.size()};
  std::vector<std::pair<size_t, size_t>> ranges = {{0, values.size()}};
  while (!ranges.empty()) {
    auto [begin, end] = ranges.back();
    ranges.pop_back();
    if (end - begin < 2 * kShortestLevel)
      continue;
    if (Split split = bestSeededSplit(begin, end); gainOf(split) > leastGain) {
      bounds.push_back(split.at);
      ranges.emplace_back(begin, split.at);
      ranges.emplace_back(split.at, end);
    }
  }
  sort(bounds);
}

/// Fits a line to each segment. Residuals from a flat level would count a
/// steady rise as noise.
void ChangePointFinder::fitLines() {
  fitted.clear();
  for (auto [begin, end] : zip(bounds, drop_begin(bounds))) {
    Line line = fitLine(clipped.slice(begin, end - begin));
    for (size_t point = 0; point < end - begin; ++point)
      fitted.push_back(line.start + line.slope * double(point));
  }
}

/// Returns the variance of the residuals, raised for their autocorrelation as
/// in an AR(1) process: a machine that was slow for one run is often slow for
/// the next.
double ChangePointFinder::estimateVariance() const {
  double squares = 0, products = 0, previous = 0;
  for (auto [value, height] : zip_equal(clipped, fitted)) {
    double residual = value - height;
    squares += residual * residual;
    products += residual * std::exchange(previous, residual);
  }
  double correlation = squares > 0 ? std::max(0.0, products / squares) : 0;
  return std::max(kLeastNoise * kLeastNoise, squares / degreesOfFreedom() *
                                                 (1 + correlation) /
                                                 (1 - correlation));
}

/// Whether the shorter side of `split` could be a burst of outliers. Timing
/// noise has long tails and comes in bursts, which Student's t does not allow
/// for. So this counts how often, and for how long, the rest of the series
/// deviates as far.
bool ChangePointFinder::couldBeOutliers(Split split) const {
  std::pair shorter(split.begin, split.at), longer(split.at, split.end);
  if (split.at - split.begin > split.end - split.at)
    std::swap(shorter, longer);
  double usual = meanOf(longer.first, longer.second);
  double height = meanOf(shorter.first, shorter.second) - usual;
  OutlierCount inside, outside;
  for (auto [point, value] : enumerate(values))
    if (point >= shorter.first && point < shorter.second)
      inside.add((value - usual) / height > 0.5);
    else
      outside.add((value - fitted[point]) / height > 0.5);
  double rate = outside.share(), share = inside.share();
  if (share <= rate)
    return true;
  if (rate == 0)
    return false;
  // Chernoff's bound on the binomial tail, with each burst as one trial.
  double divergence = share * std::log(share / rate);
  if (share < 1)
    divergence += (1 - share) * std::log((1 - share) / (1 - rate));
  return std::exp(-divergence * inside.points / outside.meanBurstLength()) >
         chance;
}

/// Returns the index in `bounds` of the weakest change point that fails a test.
std::optional<size_t>
ChangePointFinder::findInsignificant(double variance) const {
  if (bounds.size() == 2)
    return std::nullopt;
  std::vector<std::pair<double, size_t>> byGain;
  for (size_t index = 1; index + 1 < bounds.size(); ++index)
    byGain.emplace_back(gainOf(splitAt(index)), index);
  sort(byGain);
  double needed = criticalT(chance, degreesOfFreedom());
  double gross = kObviousJump + kObviousJumpDeviations * estimateNoise(values);
  for (auto [gain, index] : byGain)
    if (std::abs(heightOf(splitAt(index))) < gross &&
        (gain < needed * needed * variance || couldBeOutliers(splitAt(index))))
      return index;
  return std::nullopt;
}

ChangePoints slotbench::findChangePoints(ArrayRef<double> values,
                                         ArrayRef<double> clipped,
                                         double falseAlarms) {
  return ChangePointFinder(values, clipped, falseAlarms).find();
}
