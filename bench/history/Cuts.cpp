// Proposing cuts, and testing them.

#include "bench/history/Cuts.h"
#include "bench/analysis/Statistics.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <numbers>
#include <numeric>

using namespace llvm;
using namespace slotbench;

/// Values are logarithms, so this is 0.01%.
static constexpr double kLeastNoise = 1e-4;
/// In standard errors. Generous, since every proposal is then tested.
static constexpr double kProposal = 4;

double slotbench::estimateNoise(ArrayRef<double> values) {
  if (values.size() < 2)
    return kLeastNoise;
  std::vector<double> differences(values.size());
  std::adjacent_difference(values.begin(), values.end(), differences.begin());
  return std::max(kLeastNoise,
                  robustDeviation(ArrayRef(differences).drop_front()) /
                      std::numbers::sqrt2);
}

/// A jump that is this large, and this many deviations more, needs no test.
/// With few runs the tests could not pass even a gross one.
static constexpr double kGrossJump = 0.15;
static constexpr double kGrossJumpDeviations = 6;

Line slotbench::fitLine(ArrayRef<double> values) {
  auto count = double(values.size());
  double middle = (count - 1) / 2, moment = 0;
  for (auto [point, value] : enumerate(values))
    moment += (double(point) - middle) * value;
  double slope = count < 2 ? 0 : 12 * moment / (count * (count * count - 1));
  return {mean(values) - slope * middle, slope};
}

namespace {

/// Splits [begin, end) before `at`.
struct Cut {
  size_t begin = 0, at = 0, end = 0;
};

/// Counts the points that are astray, and the spells that they come in.
struct Strays {
  double points = 0, astray = 0, spells = 0;
  bool inSpell = false;

  void add(bool isAstray) {
    ++points;
    astray += isAstray;
    spells += isAstray && !inSpell;
    inSpell = isAstray;
  }
  double share() const { return astray / points; }
  double meanSpell() const { return astray / spells; }
};

class CutFinder {
public:
  CutFinder(ArrayRef<double> values, ArrayRef<double> clipped,
            double falseAlarms)
      : values(values), clipped(clipped), sums(clipped.size() + 1),
        // A cut could have been at any point, and in either direction.
        chance(falseAlarms / double(2 * values.size())) {
    std::partial_sum(clipped.begin(), clipped.end(), sums.begin() + 1);
  }

  Cuts find() {
    propose();
    while (true) {
      for (size_t index = 1; index + 1 < bounds.size(); ++index)
        bounds[index] = bestCut(bounds[index - 1], bounds[index + 1]).at;
      fitLines();
      double variance = estimateVariance();
      std::optional<size_t> doubtful = findDoubtful(variance);
      if (!doubtful)
        return {bounds, variance, freedom()};
      bounds.erase(bounds.begin() + ptrdiff_t(*doubtful));
    }
  }

private:
  double meanOf(size_t begin, size_t end) const {
    return (sums[end] - sums[begin]) / double(end - begin);
  }
  double heightOf(Cut cut) const {
    return meanOf(cut.at, cut.end) - meanOf(cut.begin, cut.at);
  }
  /// How much the cut takes off the sum of squared residuals.
  double gainOf(Cut cut) const {
    double height = heightOf(cut);
    return height * height * double((cut.at - cut.begin) * (cut.end - cut.at)) /
           double(cut.end - cut.begin);
  }
  Cut cutAt(size_t index) const {
    return {bounds[index - 1], bounds[index], bounds[index + 1]};
  }

  Cut bestCut(size_t begin, size_t end) const;
  Cut bestSeededCut(size_t begin, size_t end) const;
  void propose();
  void fitLines();
  double freedom() const {
    return std::max(1.0, double(values.size()) - 2 * double(bounds.size() - 1));
  }
  double estimateVariance() const;
  bool couldBeOutliers(Cut cut) const;
  std::optional<size_t> findDoubtful(double variance) const;

  ArrayRef<double> values, clipped;
  std::vector<double> sums;
  double chance;
  std::vector<size_t> bounds;
  /// The height at each point of the line through its level.
  std::vector<double> fitted;
};

} // namespace

/// The range must have room for two levels.
Cut CutFinder::bestCut(size_t begin, size_t end) const {
  Cut best;
  double bestGain = -1;
  for (size_t at = begin + kShortestLevel; at + kShortestLevel <= end; ++at)
    if (double gain = gainOf({begin, at, end}); gain > bestGain) {
      best = {begin, at, end};
      bestGain = gain;
    }
  return best;
}

/// Also tries overlapping windows of half the range, a quarter and so on: over
/// the whole range, a step and the step that undoes it hide each other.
Cut CutFinder::bestSeededCut(size_t begin, size_t end) const {
  Cut best = bestCut(begin, end);
  for (size_t length = (end - begin) / 2; length >= 2 * kShortestLevel;
       length /= 2)
    for (size_t start = begin; start + length <= end; start += length / 2)
      if (Cut cut = bestCut(start, start + length); gainOf(cut) > gainOf(best))
        best = cut;
  return best;
}

void CutFinder::propose() {
  double leastGain = std::pow(kProposal * estimateNoise(values), 2);
  bounds = {0, values.size()};
  std::vector<std::pair<size_t, size_t>> ranges = {{0, values.size()}};
  while (!ranges.empty()) {
    auto [begin, end] = ranges.back();
    ranges.pop_back();
    if (end - begin < 2 * kShortestLevel)
      continue;
    if (Cut cut = bestSeededCut(begin, end); gainOf(cut) > leastGain) {
      bounds.push_back(cut.at);
      ranges.emplace_back(begin, cut.at);
      ranges.emplace_back(cut.at, end);
    }
  }
  sort(bounds);
}

/// Noise is measured about lines, or a steady rise would count as noise.
void CutFinder::fitLines() {
  fitted.clear();
  for (auto [begin, end] : zip(bounds, drop_begin(bounds))) {
    Line line = fitLine(clipped.slice(begin, end - begin));
    for (size_t point = 0; point < end - begin; ++point)
      fitted.push_back(line.start + line.slope * double(point));
  }
}

/// A machine that was slow for one run is often slow for the next. Such points
/// are worth less than independent ones, by the factor of an AR(1) process.
double CutFinder::estimateVariance() const {
  double squares = 0, products = 0, previous = 0;
  for (auto [value, height] : zip_equal(clipped, fitted)) {
    double residual = value - height;
    squares += residual * residual;
    products += residual * std::exchange(previous, residual);
  }
  double correlation = squares > 0 ? std::max(0.0, products / squares) : 0;
  return std::max(kLeastNoise * kLeastNoise,
                  squares / freedom() * (1 + correlation) / (1 - correlation));
}

/// Timing noise has long tails and comes in spells, so a few odd runs in a row
/// are far likelier than Student's t allows. This asks how often, and for how
/// long, the rest of the series strays as far as the shorter side of the cut,
/// and whether that explains the shorter side.
bool CutFinder::couldBeOutliers(Cut cut) const {
  std::pair shorter(cut.begin, cut.at), longer(cut.at, cut.end);
  if (cut.at - cut.begin > cut.end - cut.at)
    std::swap(shorter, longer);
  double usual = meanOf(longer.first, longer.second);
  double height = meanOf(shorter.first, shorter.second) - usual;
  Strays inside, outside;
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
  // Chernoff's bound on the binomial tail, with a spell as one trial.
  double divergence = share * std::log(share / rate);
  if (share < 1)
    divergence += (1 - share) * std::log((1 - share) / (1 - rate));
  return std::exp(-divergence * inside.points / outside.meanSpell()) > chance;
}

/// The index in `bounds` of the weakest cut that fails a test.
std::optional<size_t> CutFinder::findDoubtful(double variance) const {
  if (bounds.size() == 2)
    return std::nullopt;
  std::vector<std::pair<double, size_t>> byGain;
  for (size_t index = 1; index + 1 < bounds.size(); ++index)
    byGain.emplace_back(gainOf(cutAt(index)), index);
  sort(byGain);
  double needed = criticalT(chance, freedom());
  double gross = kGrossJump + kGrossJumpDeviations * estimateNoise(values);
  for (auto [gain, index] : byGain)
    if (std::abs(heightOf(cutAt(index))) < gross &&
        (gain < needed * needed * variance || couldBeOutliers(cutAt(index))))
      return index;
  return std::nullopt;
}

Cuts slotbench::findCuts(ArrayRef<double> values, ArrayRef<double> clipped,
                         double falseAlarms) {
  return CutFinder(values, clipped, falseAlarms).find();
}
