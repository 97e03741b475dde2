// Compares the status and the noise-free metrics of a new result with its base.

#include "bench/analysis/CellRules.h"
#include "bench/analysis/Breakdown.h"
#include "bench/analysis/Contrasts.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kFunctionsNamed = 5;
/// If the new output IR has more than this many times the ops of the base's,
/// the new code is taken to have done less work.
static constexpr double kMostOpsLeftRatio = 1.05;

/// Whether `status` shows a bug in the measured code, and not a resource limit.
static bool isFault(Status status) {
  return status == Status::Crash || status == Status::InvalidIr ||
         status == Status::WrongResult;
}

Finding slotbench::judgeStatus(const CellPair &pair) {
  Finding finding{.subject = pair.latest().cell.name(),
                  .aspect = Aspect::Status};
  if (!pair.after) {
    finding.kind = FindingKind::Regression;
    finding.detail = "missing from the new results";
    return finding;
  }
  if (!pair.before) {
    finding.kind = FindingKind::NotCompared;
    finding.detail =
        formatv("has no base, and is {0}", nameOf(pair.after->status));
    return finding;
  }
  Status before = pair.before->status;
  Status after = pair.after->status;
  if (before == Status::Ok || (isFault(after) && !isFault(before)))
    finding.kind = FindingKind::Regression;
  else if (after == Status::Ok)
    finding.kind = FindingKind::Improvement;
  finding.detail = formatv("was {0}, now {1}", nameOf(before), nameOf(after));
  const CellSummary &failed = pair.after->ok() ? *pair.before : *pair.after;
  finding.pass = failed.sample->failedPass;
  if (!failed.sample->message.empty())
    finding.detail += ": " + failed.sample->message;
  return finding;
}

Finding slotbench::startFinding(const CellPair &pair, Metric metric) {
  return {.subject = pair.latest().cell.name(),
          .metric = metric,
          .before = pair.judged(*pair.before, metric),
          .after = pair.judged(*pair.after, metric)};
}

static std::vector<FunctionGrowth> functionsThatGrew(const CellPair &pair) {
  std::vector<HotFunction> before = hotFunctionsOf(*pair.before);
  if (before.empty())
    return {};
  std::vector<FunctionGrowth> grown;
  for (auto [name, count] : hotFunctionsOf(*pair.after)) {
    // A profile lists only the hottest functions. A function missing from the
    // base's profile may have cost as much as that profile's last entry.
    auto known = std::ranges::find(before, name, &HotFunction::name);
    bool isListed = known != before.end();
    if (count > (isListed ? *known : before.back()).instructions)
      grown.push_back({name.str(), isListed ? known->instructions : 0, count});
  }
  sort(grown, [](const FunctionGrowth &a, const FunctionGrowth &b) {
    return std::tuple(a.after - a.before, StringRef(a.name)) >
           std::tuple(b.after - b.before, StringRef(b.name));
  });
  grown.resize(std::min(grown.size(), kFunctionsNamed));
  return grown;
}

Finding slotbench::judgeExact(const CellPair &pair, Metric metric,
                              const Thresholds &thresholds) {
  Finding finding = startFinding(pair, metric);
  double before = pair.before->values[metric]->median;
  double growth = pair.after->values[metric]->median - before;
  double threshold = thresholdOf(pair, metric, thresholds);
  finding.threshold = threshold;
  if (before > 0 || growth == 0) {
    double change = growth == 0 ? 0 : growth / before;
    finding.change = {change, change, change};
  }
  if (std::abs(growth) > threshold * before)
    finding.kind =
        growth > 0 ? FindingKind::Regression : FindingKind::Improvement;
  if (finding.kind == FindingKind::Regression && metric == Metric::Instructions)
    finding.functions = functionsThatGrew(pair);
  return finding;
}

/// Returns the new side's `metric` less the base's, or 0 if either lacks it.
static double extraOf(const CellPair &pair, Metric metric) {
  if (!pair.bothHave(metric))
    return 0;
  return pair.after->median(metric).value_or(0) -
         pair.before->median(metric).value_or(0);
}

void slotbench::adjustForWorkDone(const CellPair &pair, Finding &finding) {
  Metric workLeft = workLeftMetric(pair.work());
  double extraLeft = extraOf(pair, workLeft);
  // A user's pipeline may not be a mem2reg, so its message avoids "promoted".
  bool promotes = pair.work() != Work::Unknown;
  std::string didLess;
  if (extraLeft > 0)
    didLess = promotes ? "promoted less" : "left more slots";
  else if (extraLeft == 0 &&
           extraOf(pair, Metric::OpsLeft) >
               (kMostOpsLeftRatio - 1) *
                   pair.before->median(Metric::OpsLeft).value_or(0))
    didLess = "left more ops";

  if (extraLeft > 0 && finding.metric == workLeft) {
    finding.detail = didLess;
  } else if (!didLess.empty() && finding.kind == FindingKind::Improvement) {
    finding.kind = FindingKind::NotCompared;
    finding.detail = "no improvement, since it " + didLess;
  } else if (extraLeft < 0 && finding.kind == FindingKind::Regression) {
    if (finding.metric == Metric::BlockArgs)
      finding.kind = FindingKind::Same;
    finding.detail =
        promotes ? "it also promoted more" : "it also left fewer slots";
  }
}
