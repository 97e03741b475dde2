// Compares two saved benchmark runs, and models the noise in their times.
//
// The samples of one run share whatever the machine was doing then, so their
// scatter understates how far two runs differ. The ratio of times in each cell
// (one workload, size and variant) is therefore corrected by the reference job,
// fixed work that is timed beside each sample. The ratio also gets an error for
// the remaining drift in the machine's speed. That error does not depend on how
// the cells changed, so a regression cannot widen it.

#include "bench/analysis/Compare.h"
#include "bench/analysis/Gate.h"
#include "bench/analysis/MachineState.h"
#include "bench/support/Format.h"
#include "bench/support/Median.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr double kFalseAlarmRate = 0.001;
/// The standard error that is assumed for a cell with a single sample.
static constexpr double kLoneSampleError = 0.03;
/// These degrees of freedom are added to each estimate, since five samples give
/// only two, with which no change could be significant. The errors for drift
/// already guard against a scatter that is small by chance.
static constexpr double kPriorDegreesOfFreedom = 10;
/// An insignificant rise above this fraction is inconclusive, and not "same".
static constexpr double kLargestSame = 0.15;

namespace {

/// How the machine's speed differs between two runs, in logarithms.
struct Drift {
  /// The change in the reference job's time. It is subtracted from each ratio.
  double measured = 0;
  /// The standard errors of the drift that is left: of the part that all cells
  /// share, and of the part that each has by itself.
  double sharedError = 0;
  double ownError = 0;
};

} // namespace

/// The drift that is assumed if a run has no reference times.
static constexpr Drift kFixedAllowance = {0, 0.04, 0.025};

/// Returns the errors that other programs add to the time of `cell`. The
/// constants are fitted to recorded runs; RecordedNoiseTest.cpp checks them.
static Drift disturbanceOf(const CellSummary &cell, const MachineState &state) {
  constexpr double kBusyWaiting = 0.1, kBusyError = 0.09, kUsualScatter = 0.04;
  double waiting =
      cell.values[Metric::Waiting].value_or(Quartiles()).high / 100;
  if (waiting < kBusyWaiting) {
    // Virtual machines that compete for the host's caches can slow a cell by
    // half. The only sign of them is that samples scatter more than usual.
    double host = std::clamp(10 * (state.scatter - kUsualScatter), 0.0, 0.14);
    return {0, std::hypot(0.3 * state.scatter, host),
            std::hypot(0.8 * state.scatter, host)};
  }
  // On a busy machine, slotbench's own timing leaves out the wait for a CPU,
  // and warms the caches again. An external tool's timing does neither.
  double error = kBusyError;
  if (cell.sample->method == Method::Tool)
    error = std::hypot(error, std::log1p(-std::min(waiting, 0.99)) / 3);
  return {0, error, error};
}

/// Estimates the logarithm of `metric` on one side of `pair`.
static Estimate logLevel(const CellPair &pair, const CellSummary &side,
                         Metric metric) {
  std::vector<double> logs = side.logValues(metric);
  for (double &value : logs)
    value = std::log(pair.judged(side, metric, std::exp(value)));
  Estimate level{0, kLoneSampleError};
  if (logs.size() > 1)
    level = trimmedMean(logs);
  // Other programs make a sample slower and never faster, so the fastest tenth
  // differs less between runs than the median does.
  level.value = quantile(logs, 0.1);
  level.degreesOfFreedom += kPriorDegreesOfFreedom;
  return level;
}

namespace {

class UnpairedNoise final : public NoiseModel {
public:
  UnpairedNoise(const Results &before, const Results &after)
      : baseStates(before), newStates(after) {}

  std::optional<Drift> measureDrift(const CellPair &pair) const {
    std::optional<MachineState> before =
        baseStates.during(*pair.before->sample);
    std::optional<MachineState> after = newStates.during(*pair.after->sample);
    if (!before || !after)
      return std::nullopt;
    double measured = std::log(after->referenceTime / before->referenceTime);
    // A compiler does not slow down exactly as the reference job does.
    double mismatch = 0.3 * measured;
    Drift base = disturbanceOf(*pair.before, *before);
    Drift next = disturbanceOf(*pair.after, *after);
    return Drift{
        measured,
        std::hypot(0.0125, mismatch,
                   std::max(base.sharedError, next.sharedError)),
        std::hypot(0.017, mismatch, std::max(base.ownError, next.ownError))};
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

/// Returns a note on how times were corrected, if any were compared.
static std::optional<std::string> describeDrift(ArrayRef<CellPair> pairs,
                                                const UnpairedNoise &noise) {
  std::vector<double> measured;
  for (const CellPair &pair : pairs) {
    if (!pair.bothHave(Metric::Time) || findMismatch(pair, Metric::Time))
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

/// Drops the finding on the mean time of all cells, unless it shows a possible
/// regression that no single cell shows.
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
  Expected<Verdict> verdict =
      makeVerdict({pairs,
                   thresholds,
                   noise,
                   {options.program, after.context.sharedArguments, thresholds,
                    options.basePath}});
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
