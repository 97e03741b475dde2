// Judging time from two separate runs.
//
// The samples of one run share whatever the machine was doing then, so their
// spread understates how far two runs differ. Times are therefore corrected by
// the reference job, and their errors have terms for the drift that is left.
// No term depends on how the cells changed, so a regression cannot widen one.

#include "bench/analysis/Compare.h"
#include "bench/analysis/Gate.h"
#include "bench/analysis/MachineState.h"
#include "bench/support/Format.h"
#include "bench/support/Median.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <numeric>

using namespace llvm;
using namespace slotbench;

static constexpr double kFalseAlarmRate = 0.001;
/// The deviation taken for a cell with a single sample.
static constexpr double kLoneSampleError = 0.03;
/// Five samples leave two degrees of freedom, at which no change would show.
/// The drift terms already guard against a spread that is small by chance.
static constexpr double kPriorFreedom = 10;
/// A rise that is within the noise is "the same" only up to this size.
static constexpr double kLargestSame = 0.15;

namespace {

/// How the machine's speed differs between two runs, in logarithms.
struct Drift {
  /// What the reference job shows, and is taken out of each ratio.
  double measured = 0;
  /// The deviations of the rest: in all cells alike, and in each by itself.
  double sharedError = 0;
  double ownError = 0;
};

} // namespace

/// For runs with no reference times.
static constexpr Drift kFixedAllowance = {0, 0.04, 0.025};

/// The errors have a floor, and grow with each sign of an unsteady machine. The
/// factors are fitted to recorded runs, such as those that the tests replay.
static Drift driftBetween(const MachineState &before,
                          const MachineState &after) {
  double measured = std::log(after.referenceTime / before.referenceTime);
  // A compiler does not slow down just as the reference job does.
  double mismatch = 0.3 * measured;
  // A process that waits for a processor comes back to cold caches.
  double coldCaches = 0.25 * std::max(before.waiting, after.waiting);
  // Neighbours that compete for caches show only as unusual scatter.
  double neighbours = std::clamp(
      10 * (std::max(before.scatter, after.scatter) - 0.04), 0.0, 0.14);
  double disturbance = std::hypot(mismatch, coldCaches, neighbours);
  double scatter = std::midpoint(before.scatter, after.scatter);
  return {measured, std::hypot(0.0125, 0.4 * scatter, disturbance),
          std::hypot(0.017, 1.2 * scatter, disturbance)};
}

static Estimate logLevel(const CellPair &pair, const CellSummary &side,
                         Metric metric) {
  std::vector<double> logs;
  for (const Sample *sample : side.samples)
    if (double value = sample->values[metric].value_or(0); value > 0)
      logs.push_back(std::log(pair.judged(side, metric, value)));
  Estimate level{0, kLoneSampleError};
  if (logs.size() > 1)
    level = trimmedMean(logs);
  // A disturbance makes a sample slower and never faster, so the lower quartile
  // differs less between runs than the median does.
  level.value = quantile(logs, 0.25);
  level.freedom += kPriorFreedom;
  return level;
}

namespace {

class UnpairedNoise final : public NoiseModel {
public:
  UnpairedNoise(const Results &before, const Results &after)
      : baseStates(before), newStates(after) {}

  /// Nothing unless both sides have reference times.
  std::optional<Drift> measureDrift(const CellPair &pair) const {
    std::optional<MachineState> before =
        baseStates.during(*pair.before->sample);
    std::optional<MachineState> after = newStates.during(*pair.after->sample);
    if (!before || !after)
      return std::nullopt;
    return driftBetween(*before, *after);
  }

  LogRatio logRatio(const CellPair &pair, Metric metric) const override {
    // Memory does not follow the machine's speed.
    Drift drift = metric == Metric::Time
                      ? measureDrift(pair).value_or(kFixedAllowance)
                      : Drift{.ownError = 0.01};
    return {logLevel(pair, *pair.after, metric) +
                logLevel(pair, *pair.before, metric) * -1 +
                Estimate{-drift.measured, drift.ownError},
            drift.sharedError};
  }

  double falseAlarmRate() const override { return kFalseAlarmRate; }

  bool isSame(const Estimate &change, double threshold) const override {
    return change.value <=
           std::max(threshold, std::min(2.5 * change.error, kLargestSame));
  }

  std::string advise(const Contrast &) const override {
    return "separate runs can differ this much; 'slotbench ab' can decide";
  }

private:
  MachineStates baseStates, newStates;
};

} // namespace

/// Says how the machine's drift was dealt with, if any times were compared.
static std::optional<std::string> describeDrift(ArrayRef<CellPair> pairs,
                                                const UnpairedNoise &noise) {
  std::vector<double> measured;
  for (const CellPair &pair : pairs) {
    if (!pair.bothHave(Metric::Time) || findObstacle(pair, Metric::Time))
      continue;
    std::optional<Drift> drift = noise.measureDrift(pair);
    if (!drift)
      return "Without reference times on both sides, a change in time must be "
             "about 20% to count. 'slotbench ab' and instruction counts show "
             "smaller ones.";
    measured.push_back(drift->measured);
  }
  if (measured.empty())
    return std::nullopt;
  return formatv("The reference job's time changed by {0} between the runs, "
                 "and the new times are corrected by that.",
                 formatChange(std::expm1(median(measured))));
}

/// Between separate runs the mean time is news only if it may have risen, and
/// no cell's time fails the gate.
static void dropRedundantSuite(Verdict &verdict) {
  auto isTime = [](const Finding &finding) {
    return finding.aspect == Aspect::Value && finding.metric == Metric::Time;
  };
  bool aCellIsSlower = any_of(verdict.findings, [&](const Finding &finding) {
    return isTime(finding) && finding.subject != kWholeSuite &&
           finding.kind == FindingKind::Regression;
  });
  erase_if(verdict.findings, [&](const Finding &finding) {
    return isTime(finding) && finding.subject == kWholeSuite &&
           (finding.kind > FindingKind::Inconclusive || aCellIsSlower);
  });
}

/// Leaves out the cells and metrics of the base that the new run lacks.
static void keepShared(std::vector<CellSummary> &before,
                       std::vector<CellPair> &pairs) {
  erase_if(pairs, [](const CellPair &pair) { return !pair.after; });
  for (const CellPair &pair : pairs)
    for (const MetricInfo &info : kMetrics)
      if (pair.bothOk() && !pair.after->values[info.metric])
        before[pair.before - before.data()].values[info.metric].reset();
}

Expected<Verdict> slotbench::compareRuns(const Results &before,
                                         const Results &after,
                                         const CompareOptions &options) {
  Thresholds thresholds = before.context.thresholds;
  thresholds.overrideWith(after.context.thresholds);
  thresholds.overrideWith(options.thresholds);
  thresholds.overrideEverywhere(options.everywhere);

  std::vector<CellSummary> baseCells = summarizeForGate(before);
  std::vector<CellSummary> newCells = summarizeForGate(after);
  std::vector<CellPair> pairs = pairRuns(baseCells, newCells);
  if (options.partial)
    keepShared(baseCells, pairs);

  UnpairedNoise noise(before, after);
  Expected<Verdict> verdict = reachVerdict(
      {pairs, thresholds, noise,
       reproduceByCompare(
           {options.program, after.context.sharedArguments, thresholds},
           options.basePath)});
  if (!verdict)
    return verdict;
  dropRedundantSuite(*verdict);
  if (std::optional<std::string> note = describeDrift(pairs, noise))
    verdict->notes.push_back(*note);
  if (!before.context.complete || !after.context.complete)
    verdict->notes.push_back(
        formatv("The {0} run was cut short; 'slotbench run --resume' ends it.",
                after.context.complete ? "base" : "new"));
  return verdict;
}
