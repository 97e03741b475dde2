// Turns a history into a verdict. A series is one metric of one cell (workload,
// size and variant) over the commits. Each shift (lasting change) in a series
// becomes a finding, grouped by event: the shifts that happened together.

#include "bench/history/HistoryVerdict.h"
#include "bench/analysis/Breakdown.h"
#include "bench/analysis/CellPairs.h"
#include "bench/history/ChangePoints.h"
#include "bench/history/NextSteps.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Format.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxNotes = 5;

static StringRef nameOf(Event::State state) {
  static constexpr StringLiteral kNames[] = {"standing", "accepted", "undone",
                                             "improvement"};
  return kNames[std::to_underlying(state)];
}

static FindingKind findingKindOf(Event::State state) {
  if (state == Event::State::Standing)
    return FindingKind::Regression;
  return state == Event::State::Improvement ? FindingKind::Improvement
                                            : FindingKind::Same;
}

static std::string headingOf(const Event &event) {
  std::string from = event.lastGood->shortCommit();
  std::string heading;
  if (event.kind == Shift::Kind::Drift)
    heading =
        formatv("slow drift from commit {0} to {1}, after {2}",
                event.firstBad->shortCommit(), event.end->shortCommit(), from);
  else if (event.state == Event::State::Improvement)
    heading = formatv("at commit {0}, after {1}", event.firstBad->shortCommit(),
                      from);
  else
    heading = formatv("first bad commit {0}, last good {1}",
                      event.firstBad->shortCommit(), from);

  if (event.firstBad->dirty)
    heading += " (measured on a dirty tree)";
  else if (event.lastGood->commit == event.end->commit)
    heading += " (one commit, so the cause is not in it)";
  if (event.acceptance && !event.acceptance->reason.empty())
    heading += "; accepted: " + event.acceptance->reason;
  return heading;
}

static FindingGroup groupOf(const Event &event, const History &history,
                            StringRef program) {
  bool isStep = event.kind == Shift::Kind::Step;
  FindingGroup group{.heading = headingOf(event),
                     .facts = {{"kind", isStep ? "step" : "drift"},
                               {"state", nameOf(event.state).str()},
                               {"last_good", event.lastGood->commit},
                               {"first_bad", event.firstBad->commit},
                               {"date", event.firstBad->date}}};
  if (event.firstBad->dirty)
    group.facts["dirty"] = "true";
  if (!isStep)
    group.facts["until"] = event.end->commit;
  if (event.state == Event::State::Accepted)
    group.label = "Accepted regressions";
  if (event.state == Event::State::Undone)
    group.label = "Regressions since undone";
  if (event.state == Event::State::Standing)
    group.steps = nextStepsAfter(event, history, program);
  return group;
}

static Finding startFinding(const Series &series) {
  return {.subject = series.subject(),
          .aspect = series.aspect(),
          .metric = series.metric,
          .cell = series.cell};
}

static Finding findingOf(const Series &series, const Shift &shift) {
  Finding finding = startFinding(series);
  if (series.isStatus()) {
    finding.detail = formatv(shift.isRise() ? "ok, then {0}" : "{0}, then ok",
                             slotbench::nameOf(series.lastFailure));
    return finding;
  }
  finding.before = shift.before;
  finding.after = shift.after;
  finding.threshold = series.threshold;
  if (series.kind == Series::Kind::Exponent) {
    finding.change =
        Estimate{shift.after - shift.before, shift.error}.interval(0.025);
  } else if (shift.before > 0) {
    double ratio = shift.after / shift.before;
    double reach = std::exp(Estimate{0, shift.error}.interval(0.025).high);
    finding.change = {ratio - 1, ratio / reach - 1, ratio * reach - 1};
  }
  return finding;
}

static bool reachesNewestCommit(const History &history, const Series &series) {
  return history.runs[series.runs.back()].commit == history.runs.back().commit;
}

static size_t runsNeededFor(Metric metric) {
  return infoOf(metric).kind == MetricKind::Noisy ? 2 * kShortestLevel : 2;
}

/// Adds a "same" finding for each series that reaches the newest commit with no
/// shift. Series too short to judge share one finding for each metric, since a
/// new history would otherwise list every series.
static void addSteadySeries(const History &history, Verdict &verdict) {
  std::map<Metric, size_t> tooShort;
  for (const Series &series : history.series) {
    if (series.kind != Series::Kind::Value || !series.shifts.empty() ||
        !reachesNewestCommit(history, series))
      continue;
    if (series.values.size() < runsNeededFor(series.metric))
      ++tooShort[series.metric];
    else
      verdict.findings.push_back(startFinding(series));
  }
  for (auto [metric, cells] : tooShort)
    verdict.findings.push_back(
        {.kind = FindingKind::NotCompared,
         .subject = formatPlural(cells, "cell"),
         .metric = metric,
         .detail = formatv("a series needs {0} runs", runsNeededFor(metric))});
}

static std::vector<std::string> noteNewConditions(ArrayRef<HistoryRun> runs) {
  std::vector<std::string> notes;
  for (const HistoryRun &run : reverse(runs))
    if (!run.newConditions.empty() && notes.size() < kMaxNotes)
      notes.push_back(formatv("new series start at commit {0}, since {1}",
                              run.shortCommit(), run.newConditions));
  return notes;
}

/// Adds a regression if the newest run measured nothing, and notes on missing
/// cells and on runs from a dirty tree.
static void addGaps(const History &history, Verdict &verdict) {
  const HistoryRun &newest = history.runs.back();
  if (!newest.hasGoodCell)
    verdict.findings.push_back({.kind = FindingKind::Regression,
                                .subject = "commit " + newest.shortCommit(),
                                .aspect = Aspect::Status,
                                .detail = "no cell of its run was measured"});

  std::map<CellKey, bool> isCurrent;
  for (const Series &series : history.series)
    if (series.isStatus())
      isCurrent[series.cell] |= reachesNewestCommit(history, series);
  auto gone = make_filter_range(isCurrent,
                                [](const auto &cell) { return !cell.second; });
  if (!gone.empty())
    verdict.notes.push_back(
        formatv("{0} of earlier commits, such as {1}, had no run at commit {2}",
                formatPlural(range_size(gone), "cell"),
                gone.begin()->first.name(), newest.shortCommit()));
  if (size_t dirty = count_if(history.runs, std::mem_fn(&HistoryRun::dirty)))
    verdict.notes.push_back(
        formatPlural(dirty, "run") +
        " came from a dirty tree, with uncommitted changes");
}

/// Sets the pass to blame in each of `findings`, from the saved runs at both
/// ends of `event`. The pass is only a hint, so an error in reading them is
/// ignored.
static void namePasses(const Event &event, MutableArrayRef<Finding> findings) {
  std::optional<std::vector<Results>> ends = expectedToOptional(
      readAllResults({event.lastGood->path, event.end->path}));
  if (!ends)
    return;
  std::vector<CellSummary> before = summarize(ends->front());
  std::vector<CellSummary> after = summarize(ends->back());
  std::map<CellKey, CellPair> pairs;
  for (const CellPair &pair : pairRuns(before, after))
    if (pair.before && pair.after)
      // Findings on growth have no size, so their key maps to the largest.
      pairs[pair.after->cell] =
          pairs[{pair.after->cell.workload, pair.after->cell.variant}] = pair;
  for (Finding &finding : findings)
    if (auto found = pairs.find(finding.cell); found != pairs.end())
      finding.pass = finding.aspect == Aspect::Status
                         ? found->second.after->sample->failedPass
                         : findSlowerPass(*found->second.before,
                                          *found->second.after, finding.metric);
}

Verdict slotbench::judgeHistory(const History &history, StringRef program) {
  Verdict verdict{.title = formatv("History of {0}, from commit {1} to {2}",
                                   formatPlural(history.runs.size(), "run"),
                                   history.runs.front().shortCommit(),
                                   history.runs.back().shortCommit()),
                  .notes = noteNewConditions(history.runs)};
  for (const Event &event : findEvents(history)) {
    for (auto [series, shift] : event.members) {
      Finding &finding =
          verdict.findings.emplace_back(findingOf(*series, *shift));
      finding.kind = findingKindOf(event.state);
      finding.group = verdict.groups.size();
      if (finding.detail.empty() && !reachesNewestCommit(history, *series))
        finding.detail = "last measured at commit " +
                         history.runs[series->runs.back()].shortCommit();
    }
    if (event.state == Event::State::Standing)
      namePasses(
          event,
          MutableArrayRef(verdict.findings).take_back(event.members.size()));
    verdict.groups.push_back(groupOf(event, history, program));
  }
  addSteadySeries(history, verdict);
  addGaps(history, verdict);
  verdict.sortWorstFirst();
  return verdict;
}
