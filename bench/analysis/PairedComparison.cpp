// The sequential test behind `slotbench ab`.
//
// Base and new code are timed back to back on each cell (a workload at one
// size), giving a pair of samples. A cell's change is the 20% trimmed mean of
// its pairs' log ratios. After each round, each contrast (a change in one cost
// or exponent) is tested, and the cells of undecided contrasts get another
// pair.

#include "bench/analysis/PairedComparison.h"
#include "bench/analysis/Gate.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace slotbench;

/// The aim is one false alarm in 1,000 runs of `ab`. This is a tenth of that,
/// since testing after every round makes false alarms about 10x as likely.
static constexpr double kFalseAlarmRate = 1e-4;
/// A change is "same" once its chance of passing the threshold is below this.
static constexpr double kSameTail = 0.05;
/// With fewer pairs, a cell's noise is too often underestimated.
static constexpr size_t kFewestPairs = 6;
static constexpr size_t kMostPairsPastBudget = 14;
static constexpr size_t kMostPairs = 240;

/// Returns the resolution of a measurement: `--mlir-timing` prints four
/// decimals of a second, and RSS comes in pages.
static double resolutionOf(const Sample &sample, Metric metric) {
  if (metric == Metric::PeakRss)
    return 4096;
  return sample.method == Method::Tool ? 1e5 : 1;
}

static size_t countPairs(ArrayRef<CellPair> pairs, const Contrast &contrast) {
  return *min_element(map_range(contrast.cells, [&](size_t cell) {
    return pairs[cell].after->samples.size();
  }));
}

namespace {

/// The noise model of `ab`. The two samples of a pair are taken back to back,
/// so a change in the machine's speed cancels in their ratio.
class PairedNoise final : public NoiseModel {
public:
  explicit PairedNoise(ArrayRef<CellPair> pairs) : pairs(pairs) {}

  LogRatio logRatio(const CellPair &pair, Metric metric) const override {
    SmallVector<double, 32> logs;
    for (auto [first, second] :
         zip(pair.before->samples, pair.after->samples)) {
      double before = first->values[metric].value_or(0);
      double after = second->values[metric].value_or(0);
      if (before > 0 && after > 0)
        logs.push_back(std::log(pair.judged(*pair.after, metric, after) /
                                pair.judged(*pair.before, metric, before)));
    }
    // One pair gives no estimate of the noise, so its error is taken as huge.
    if (logs.size() < 2)
      return {{logs.empty() ? 0 : logs.front(), 1, 1}};
    Estimate ratio = trimmedMean(logs);
    // Equal samples have no scatter, but still have a rounding error.
    double rounding = 0;
    for (const CellSummary *side : {pair.before, pair.after})
      rounding =
          std::hypot(rounding, resolutionOf(*side->sample, metric) /
                                   pair.judged(*side, metric).value_or(1));
    ratio.error =
        std::max(ratio.error, rounding / std::sqrt(12 * double(logs.size())));
    return {ratio};
  }

  double falseAlarmRate() const override { return kFalseAlarmRate; }

  bool isSame(const Estimate &change, double threshold) const override {
    return change.interval(kSameTail).high <= threshold;
  }

  std::string advise(const Contrast &contrast) const override {
    return formatv("undecided after {0} pairs; raise --budget, or use --metric "
                   "instructions",
                   countPairs(pairs, contrast));
  }

private:
  ArrayRef<CellPair> pairs;
};

} // namespace

static bool needsMorePairs(const Contrast &contrast,
                           const ContrastAnswer &answer, size_t count,
                           bool isPastBudget) {
  if (answer.kind == FindingKind::Regression ||
      answer.kind == FindingKind::Improvement)
    return false;
  if (count < kFewestPairs)
    return true;
  bool isOpen = answer.kind == FindingKind::Inconclusive;
  if (!isPastBudget)
    return (isOpen || answer.mayBeGain) && count < kMostPairs;
  return isOpen && count < kMostPairsPastBudget &&
         answer.change.interval(kSameTail).low > contrast.threshold;
}

std::vector<PairedComparison::Cell>
PairedComparison::nextRound(bool isPastBudget) const {
  std::vector<CellSummary> cells = summarizeForGate(results);
  std::vector<CellPair> pairs = pairVariants(cells, baseLabel);
  PairedNoise noise(pairs);
  ContrastJudge judge(pairs, results.context.thresholds, noise);
  std::set<size_t> needed;
  for (const Contrast &contrast : judge.getContrasts())
    if (contrast.isNoisy() &&
        needsMorePairs(contrast, judge.answer(contrast),
                       countPairs(pairs, contrast), isPastBudget))
      needed.insert(contrast.cells.begin(), contrast.cells.end());
  std::vector<Cell> round;
  round.reserve(needed.size());
  for (size_t index : needed)
    round.emplace_back(pairs[index].latest().cell.workload,
                       pairs[index].latest().cell.slots);
  return round;
}

void PairedComparison::add(Sample before, Sample after) {
  results.samples.push_back(std::move(before));
  results.samples.push_back(std::move(after));
}

bool PairedComparison::hasConfirmedRegression() const {
  std::optional<Verdict> soFar = expectedToOptional(verdict());
  return soFar && soFar->failed();
}

Expected<Verdict>
PairedComparison::verdict(const Rerun &rerun,
                          const std::string &wholeCommand) const {
  std::vector<CellSummary> cells = summarizeForGate(results);
  std::vector<CellPair> pairs = pairVariants(cells, baseLabel);
  return makeVerdict({pairs, results.context.thresholds, PairedNoise(pairs),
                      rerun, wholeCommand});
}
