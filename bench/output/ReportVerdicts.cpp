// Builds the HTML report's data for verdicts, the results of regression checks.
// A verdict lists findings, each on one metric of one benchmark. Each section
// of findings becomes a card with a summary, commands, a chart and a table.

#include "bench/output/ReportVerdicts.h"
#include "bench/history/HistoryVerdict.h"
#include "bench/output/Charts.h"
#include "bench/output/PageTable.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxDetailBytes = 300;
static constexpr size_t kMaxCharts = 20;
static constexpr size_t kMaxChangeRows = 8;
static constexpr size_t kMaxSummaries = 6;
static constexpr size_t kMaxCommands = 3;

using Findings = ArrayRef<const Finding *>;

namespace {

/// What differs between cards for many commits and cards for just two runs.
struct VerdictSource {
  /// The key in the page's data, and the prefix of chart names.
  std::string id;
  std::string name; ///< The heading that readers see.
  std::function<std::string(const Finding &)> plotOf;
  std::function<Json(Findings)> chartOf;
  /// Says since when, or against what, the findings changed.
  std::function<std::string(const VerdictSection &)> originOf;
  std::function<std::string(Findings)> remarkOn;
};

} // namespace

static Json findingTable(Findings findings, const VerdictSource &source) {
  Table table({{"cell"},
               {"metric"},
               {"before", Table::Right},
               {"after", Table::Right},
               {"change", Table::Right}});
  std::vector<std::string> plots;
  for (const Finding *finding : findings) {
    table.add(tableRowOf(*finding),
              briefText(describeCause(*finding), kMaxDetailBytes));
    plots.push_back(source.plotOf(*finding));
  }
  return pageTable(table, plots);
}

static Json stepsOf(const VerdictSection &section, StringRef folder) {
  Json steps = Json::array();
  for (const Finding *finding : section.withCommands(kMaxCommands))
    steps.push_back({{"label", formatv("To reproduce {0}, run in {1}:",
                                       finding->subject, folder)
                                   .str()},
                     {"command", finding->command}});
  if (section.group)
    for (const auto &[label, command] : section.group->steps)
      steps.push_back({{"label", label}, {"command", command}});
  return steps;
}

static Json sectionData(const VerdictSection &section,
                        const VerdictSource &source, StringRef folder) {
  std::vector<FindingSummary> summaries = summarizeFindings(section.findings);
  Json json = {{"heading", section.heading},
               {"judgement", nameOf(section.findings.front()->kind).str()},
               {"what", summaries.front().what},
               {"origin", source.originOf(section)},
               {"remark", source.remarkOn(section.findings)},
               {"table", findingTable(section.findings, source)},
               {"functions", Json::array()},
               {"steps", stepsOf(section, folder)},
               {"plot", ""}};
  for (const FindingSummary &summary :
       ArrayRef(summaries).take_front(kMaxSummaries))
    json["summary"].push_back(summary.line());
  if (const Finding *profiled = section.firstProfiled())
    for (const FunctionGrowth &growth : profiled->functions)
      json["functions"].push_back(describeGrowth(growth));
  return json;
}

static void addVerdict(Json &page, const Verdict &verdict,
                       const VerdictSource &source, StringRef folder) {
  Json sections = Json::array();
  for (const VerdictSection &section : sectionsOf(verdict)) {
    Json &json = sections.emplace_back(sectionData(section, source, folder));
    if (sections.size() > kMaxCharts)
      continue;
    if (Json chart = source.chartOf(section.findings); !chart.is_null()) {
      json["plot"] = chart["name"] =
          formatv("{0} {1}", source.id, sections.size()).str();
      page["charts"]["causes"].push_back(std::move(chart));
    }
  }
  if (verdict.failed()) {
    const Json &worst = sections.front();
    page["headline"] = formatv(verdict.findings.front().cell.variant.empty()
                                   ? "Regression: {0} {1}"
                                   : "Regression in {0} {1}",
                               worst["what"].get<std::string>(),
                               worst["origin"].get<std::string>())
                           .str();
    page["basis"] = "";
  }
  // If the remark is about findings that no card shows, it becomes a note.
  std::vector<std::string> notes = verdict.notes;
  std::string remark =
      source.remarkOn(to_vector(make_pointer_range(verdict.findings)));
  if (!remark.empty() && all_of(sections, [](const Json &section) {
        return section["remark"].get<std::string>().empty();
      }))
    notes.push_back(remark);
  page[source.id] = {{"name", source.name},
                     {"judgement", nameOf(verdict.overall()).str()},
                     {"summary", describeVerdict(verdict)},
                     {"title", verdict.title},
                     {"notes", notes},
                     {"sections", std::move(sections)}};
}

/// Returns a chart of the largest changes, or null if no finding has a change.
static Json changeChart(Findings findings) {
  std::vector<Json> rows;
  for (const Finding *finding : findings) {
    if (finding->aspect != Aspect::Value || !finding->change ||
        finding->change->value <= -1 || !std::isfinite(finding->change->high) ||
        rows.size() == kMaxChangeRows)
      continue;
    auto [value, low, high] = *finding->change;
    addDot(
        rows.emplace_back(emptyDotRow(
            finding->subject + ", " + finding->topic(), formatChange(value))),
        finding->cell.variant, plottedValue({1 + value, 1 + low, 1 + high}));
  }
  Json charts = Json::array();
  addDotCharts(charts,
               {{"title", "The largest changes"},
                {"subtitle", "This run's figure over the baseline's"},
                {"unit", "ratio"}},
               rows);
  return charts.empty() ? Json() : charts.front();
}

/// Returns a remark if the check over many commits (`history`) finds a
/// regression where `findings`, from comparing two runs, do not. Otherwise "".
static std::string explainDisagreement(Findings findings,
                                       const Verdict &history) {
  std::set<std::pair<StringRef, std::string>> standing;
  for (const Finding &finding : history.findings)
    if (finding.kind == FindingKind::Regression)
      standing.emplace(finding.subject, finding.topic());
  size_t count = count_if(findings, [&](const Finding *finding) {
    return finding->kind != FindingKind::Regression &&
           standing.contains({finding->subject, finding->topic()});
  });
  if (count == 0)
    return "";
  return formatv("The history calls {0:N} of these a regression, and is the "
                 "better evidence: it has many runs from before the change. "
                 "Here there are only two runs, so a change may be the "
                 "machine's, or the baseline may have it already.",
                 count);
}

static VerdictSource comparisonSource(const Comparison &comparison,
                                      const Ranking &ranking,
                                      const Verdict &history) {
  StringMap<bool> hasCurves;
  for (const RankedWorkload &workload : ranking.workloads)
    hasCurves[workload.name] = workload.inputs.size() > 1;
  return {"comparison",
          "Against " + comparison.baselineName,
          [hasCurves](const Finding &finding) {
            const std::string &workload = finding.cell.workload;
            return costChartNameOf(finding.metric,
                                   hasCurves.lookup(workload) ? workload : "");
          },
          changeChart,
          [&](const VerdictSection &) {
            return "against " + comparison.baselineName;
          },
          [&](Findings findings) {
            return explainDisagreement(findings, history);
          }};
}

static VerdictSource historySource(const History &history) {
  return {"history",
          "History",
          trendChartNameOf,
          [&](Findings findings) { return causeChart(history, findings); },
          [](const VerdictSection &section) -> std::string {
            if (!section.group || !section.group->facts.contains("first_bad"))
              return "";
            return "since commit " +
                   HistoryRun{.commit = section.group->facts.at("first_bad")}
                       .shortCommit();
          },
          [](Findings) { return ""; }};
}

void slotbench::addVerdicts(Json &page, const Ranking &ranking,
                            const ReportExtras &extras) {
  const auto &[comparison, history, folder] = extras;
  page["comparison"] = page["history"] = nullptr;
  for (const char *group : {"causes", "moved", "steady"})
    page["charts"][group] = Json::array();
  Verdict ofHistory;
  if (history)
    ofHistory = judgeHistory(*history, folder.program);
  if (comparison)
    addVerdict(page, comparison->verdict,
               comparisonSource(*comparison, ranking, ofHistory), folder.path);
  // The history is added last, so that its headline, which names a commit,
  // replaces the comparison's.
  if (!history)
    return;
  addVerdict(page, ofHistory, historySource(*history), folder.path);
  page["charts"]["moved"] = movedTrendCharts(*history);
  page["charts"]["steady"] = steadyTrendCharts(*history);
}
