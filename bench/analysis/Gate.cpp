// Compares new results with base results, and builds the verdict: a list of
// findings, each on one metric. Noise-free metrics are judged directly in each
// cell (one workload, size and variant). Noisy metrics and growth exponents are
// judged by statistical tests, called contrasts.

#include "bench/analysis/Gate.h"
#include "bench/analysis/Breakdown.h"
#include "bench/analysis/CellRules.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Findings show the 90% interval of a change.
static constexpr double kShownTail = 0.05;

namespace {

class VerdictBuilder {
public:
  explicit VerdictBuilder(const Gate &gate) : gate(gate) {}

  Expected<Verdict> build() {
    for (const CellPair &pair : gate.pairs)
      judgeCell(pair);
    ContrastJudge judge(gate.pairs, gate.thresholds, gate.noise);
    for (const Contrast &contrast : judge.getContrasts())
      addAnswer(contrast, judge.answer(contrast));
    if (!comparedAnything())
      return explainNothingCompared();
    addNotes();
    verdict.sortWorstFirst();
    return std::move(verdict);
  }

private:
  void judgeCell(const CellPair &pair);
  void judgeMetric(const CellPair &pair, const MetricInfo &info);
  void addAnswer(const Contrast &contrast, const ContrastAnswer &answer);
  void addForCell(const CellPair &pair, Finding finding);
  bool comparedAnything() const;
  Error explainNothingCompared() const;
  void addNotes();

  const Gate &gate;
  Verdict verdict;
  /// The command that reproduces a regression, by workload, variant and topic.
  /// Cells come in order of size, so all sizes that regressed share the command
  /// for the smallest size, which is the quickest to run.
  std::map<std::tuple<StringRef, StringRef, std::string>, std::string> commands;
};

} // namespace

void VerdictBuilder::addForCell(const CellPair &pair, Finding finding) {
  finding.cell = pair.latest().cell;
  if (finding.aspect == Aspect::Value)
    adjustForWorkDone(pair, finding);
  if (finding.kind == FindingKind::Regression && pair.after) {
    if (finding.aspect == Aspect::Value)
      finding.pass = findSlowerPass(*pair.before, *pair.after, finding.metric);
    const CellKey &cell = pair.latest().cell;
    auto [entry, isNew] =
        commands.try_emplace({cell.workload, cell.variant, finding.topic()});
    if (isNew)
      entry->second = reproduceCommand(gate.rerun, pair, finding.metric);
    finding.command = entry->second;
  }
  verdict.findings.push_back(std::move(finding));
}

void VerdictBuilder::judgeCell(const CellPair &pair) {
  if (!pair.before && pair.after->ok())
    return;
  if (!pair.bothOk())
    return addForCell(pair, judgeStatus(pair));
  for (const MetricInfo &info : kMetrics)
    if (isGated(info.metric, pair.work()) && pair.before->values[info.metric])
      judgeMetric(pair, info);
}

void VerdictBuilder::judgeMetric(const CellPair &pair, const MetricInfo &info) {
  Finding finding = startFinding(pair, info.metric);
  if (std::optional<Condition> mismatch = findMismatch(pair, info.metric))
    finding.detail = describeMismatch(pair, *mismatch);
  else if (!finding.after)
    finding.detail = "not measured on the new side";
  else if (info.kind != MetricKind::Noisy)
    return addForCell(pair, judgeExact(pair, info.metric, gate.thresholds));
  else if (finding.before == 0 || finding.after == 0)
    finding.detail = "too small to measure; use a larger size";
  else
    return; // A noisy metric is judged later, as a contrast.
  finding.kind = FindingKind::NotCompared;
  finding.cell = pair.latest().cell;
  verdict.findings.push_back(std::move(finding));
}

/// Returns a finding with the numbers of `answer`. The new value is computed
/// from the base's and the change, so that the three always agree.
static Finding describeAnswer(const Contrast &contrast,
                              const ContrastAnswer &answer) {
  bool isExponent = contrast.aspect == Aspect::Exponent;
  auto level = [&](double value) {
    return isExponent ? value : std::exp(value);
  };
  auto change = [&](double value) {
    return isExponent ? value : std::expm1(value);
  };
  Interval interval = answer.change.interval(kShownTail);
  return {.kind = answer.kind,
          .aspect = contrast.aspect,
          .metric = contrast.metric,
          .before = level(answer.before),
          .after = level(answer.before + interval.value),
          .change = Interval{change(interval.value), change(interval.low),
                             change(interval.high)},
          .threshold = change(contrast.threshold)};
}

void VerdictBuilder::addAnswer(const Contrast &contrast,
                               const ContrastAnswer &answer) {
  Finding finding = describeAnswer(contrast, answer);
  if (finding.kind == FindingKind::Inconclusive)
    finding.detail = gate.noise.advise(contrast);
  SmallVector<CellPair> cells;
  for (size_t index : contrast.cells)
    cells.push_back(gate.pairs[index]);
  const CellKey &cell = cells.back().latest().cell;
  bool isRegression = finding.kind == FindingKind::Regression;

  if (contrast.isSuiteWide()) {
    finding.subject = kWholeSuite;
    for (const CellPair &pair : cells)
      adjustForWorkDone(pair, finding);
    if (isRegression)
      finding.command = gate.wholeCommand;
  } else if (contrast.aspect == Aspect::Exponent) {
    finding.subject = cell.workload + "/" + cell.variant;
    finding.cell = {cell.workload, cell.variant};
    adjustForWorkDone(cells.back(), finding);
    if (isRegression) {
      finding.pass = findSlowerPass(*cells.back().before, *cells.back().after,
                                    finding.metric);
      finding.command = reproduceCommand(gate.rerun, cells, finding.metric);
    }
  } else {
    // Show the base's exact median, and not the exponential of its logarithm.
    finding.before = cells.back().judged(*cells.back().before, finding.metric);
    finding.after = finding.before.value_or(0) * std::exp(answer.change.value);
    finding.subject = cell.name();
    return addForCell(cells.back(), std::move(finding));
  }
  verdict.findings.push_back(std::move(finding));
}

bool VerdictBuilder::comparedAnything() const {
  bool sharesCells = any_of(gate.pairs, [](const CellPair &pair) {
    return pair.before && pair.after;
  });
  // A base that failed everywhere makes any new side look like an improvement.
  auto counts = [](const Finding &finding) {
    return finding.aspect == Aspect::Status
               ? finding.kind == FindingKind::Regression
               : finding.kind != FindingKind::NotCompared;
  };
  return sharesCells && any_of(verdict.findings, counts);
}

Error VerdictBuilder::explainNothingCompared() const {
  for (const Finding &finding : verdict.findings)
    if (finding.kind != FindingKind::Regression)
      return fail("nothing could be compared; for {0}: {1}", finding.subject,
                  finding.detail);
  return fail("nothing could be compared: the two sides have no measured cell "
              "in common");
}

void VerdictBuilder::addNotes() {
  auto note = [&](StringRef text, auto applies) {
    if (size_t count = count_if(gate.pairs, applies))
      verdict.notes.push_back(formatPlural(count, "cell") + " " + text.str());
  };
  note("had no base to compare with.",
       [](const CellPair &pair) { return !pair.before; });
  note("ran to the end on neither side.", [](const CellPair &pair) {
    return pair.before && pair.after && !pair.before->ok() && !pair.after->ok();
  });
  note("had the tool's start-up memory taken off its peak RSS.",
       [](const CellPair &pair) { return pair.bothHave(Metric::EmptyRss); });
  note("had sides measured in different ways: by a tool's own report, and in "
       "process. There, time must double and grow by 5 ms to count.",
       [](const CellPair &pair) {
         return pair.bothOk() && pair.mixesMethods();
       });
}

Expected<Verdict> slotbench::makeVerdict(const Gate &gate) {
  return VerdictBuilder(gate).build();
}
