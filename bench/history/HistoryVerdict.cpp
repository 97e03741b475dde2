// Putting events into words.

#include "bench/history/HistoryVerdict.h"
#include "bench/history/Cuts.h"
#include "bench/support/Format.h"
#include "bench/support/Shell.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxNovelties = 5;

static StringRef nameOf(Event::State state) {
  static constexpr StringLiteral kNames[] = {"standing", "accepted", "undone",
                                             "improvement"};
  return kNames[static_cast<size_t>(state)];
}

static Judgement judgementOf(Event::State state) {
  if (state == Event::State::Standing)
    return Judgement::Regression;
  return state == Event::State::Improvement ? Judgement::Improvement
                                            : Judgement::Same;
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

  if (event.lastGood->commit == event.end->commit)
    heading += " (one commit, so the cause is not in it)";
  if (event.state == Event::State::Undone)
    heading += "; since undone";
  if (event.acceptance)
    heading += event.acceptance->reason.empty()
                   ? "; accepted"
                   : "; accepted: " + event.acceptance->reason;
  return heading;
}

static FindingGroup groupOf(const Event &event, StringRef program,
                            StringRef store) {
  bool isStep = event.kind == Shift::Kind::Step;
  FindingGroup group{.heading = headingOf(event),
                     .facts = {{"kind", isStep ? "step" : "drift"},
                               {"state", nameOf(event.state).str()},
                               {"last_good", event.lastGood->commit},
                               {"first_bad", event.firstBad->commit},
                               {"date", event.firstBad->date}}};
  if (!isStep)
    group.facts["until"] = event.end->commit;
  if (event.state == Event::State::Standing)
    group.command =
        shellCommand({program.str(), "history", "accept",
                      event.firstBad->shortCommit(), "--store", store.str()});
  return group;
}

static Finding findingOf(const Series &series, const Shift &shift) {
  Finding finding{.subject = series.cell.name()};
  if (series.kind != Series::Kind::Value) {
    finding.aspect = Aspect::Status;
    finding.detail = formatv(shift.isRise() ? "ok, then {0}" : "{0}, then ok",
                             slotbench::nameOf(series.lastFailure));
    return finding;
  }
  finding.metric = series.metric;
  finding.before = shift.before;
  finding.after = shift.after;
  finding.threshold = series.threshold;
  if (shift.before > 0) {
    double ratio = shift.after / shift.before;
    double reach = std::exp(Estimate{0, shift.error}.interval(0.025).high);
    finding.change = {ratio - 1, ratio / reach - 1, ratio * reach - 1};
  }
  return finding;
}

static size_t runsNeededFor(Metric metric) {
  return infoOf(metric).kind == MetricKind::Noisy ? 2 * kShortestLevel : 2;
}

/// Adds the series of the newest run that never moved. Those too short to tell
/// are only counted, since in a young history that is all of them.
static void addSteadySeries(const History &history, Verdict &verdict) {
  std::map<Metric, size_t> tooShort;
  for (const Series &series : history.series) {
    if (series.kind != Series::Kind::Value || !series.shifts.empty() ||
        series.runs.back() + 1 != history.runs.size())
      continue;
    if (series.values.size() < runsNeededFor(series.metric))
      ++tooShort[series.metric];
    else
      verdict.findings.push_back(
          {.subject = series.cell.name(), .metric = series.metric});
  }
  for (auto [metric, cells] : tooShort)
    verdict.findings.push_back(
        {.judgement = Judgement::NotCompared,
         .subject = formatPlural(cells, "cell"),
         .metric = metric,
         .detail = formatv("a series needs {0} runs", runsNeededFor(metric))});
}

static std::vector<std::string> describeNovelties(ArrayRef<HistoryRun> runs) {
  std::vector<std::string> notes;
  for (const HistoryRun &run : reverse(runs))
    if (!run.novelty.empty() && notes.size() < kMaxNovelties)
      notes.push_back(formatv("new series start at commit {0}, since {1}",
                              run.shortCommit(), run.novelty));
  return notes;
}

Verdict slotbench::judgeHistory(const History &history, StringRef program) {
  Verdict verdict{.title = formatv("History of {0}, from commit {1} to {2}",
                                   formatPlural(history.runs.size(), "run"),
                                   history.runs.front().shortCommit(),
                                   history.runs.back().shortCommit()),
                  .notes = describeNovelties(history.runs)};
  for (const Event &event : findEvents(history)) {
    for (auto [series, shift] : event.members) {
      Finding &finding =
          verdict.findings.emplace_back(findingOf(*series, *shift));
      finding.judgement = judgementOf(event.state);
      finding.group = verdict.groups.size();
    }
    verdict.groups.push_back(
        groupOf(event, program, history.store.getFolder()));
  }
  addSteadySeries(history, verdict);
  verdict.sortWorstFirst();
  return verdict;
}
