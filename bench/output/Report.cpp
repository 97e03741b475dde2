// Builds the JSON for scripts/slotbench_draw/templates/report.html, and runs
// Python to render it. A variant is a measured pass or tool.

#include "bench/output/Report.h"
#include "bench/output/Charts.h"
#include "bench/output/PageTable.h"
#include "bench/output/RankingTables.h"
#include "bench/output/RankingWords.h"
#include "bench/output/ReportVerdicts.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"
#include "bench/support/Installation.h"
#include "bench/support/Process.h"

#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxFunctions = 10;
static constexpr size_t kMaxBreakdownCharts = 40;

static std::string headlineOf(const Ranking &ranking) {
  std::vector<std::string> first;
  for (const RankedVariant &variant : ranking.overall)
    if (variant.rank == 1U)
      first.push_back(variant.name);
  if (first.empty())
    return "No variant has a rank";
  const RankedVariant &best = ranking.overall.front();
  if (ranking.overall.size() == 1)
    return best.name.empty() ? "Benchmark results" : "Results of " + best.name;
  if (first.size() > 1)
    return listNames(first) + " share the first place";
  if (best.name == ranking.baseline || !best.speedup)
    return best.name + " ranks first";
  return formatv("{0} ranks first, with a speed-up of {1} over {2}", best.name,
                 showSpeedup(best.speedup), ranking.baseline);
}

/// Returns the sentences under the headline: how the speed-up was computed, and
/// any caveat on the best variant.
static std::string basisOf(const Ranking &ranking) {
  if (ranking.overall.size() < 2 || !ranking.overall.front().rank)
    return "";
  const RankedVariant &best = ranking.overall.front();
  std::string basis;
  if (best.speedup && best.name != ranking.baseline) {
    basis =
        formatv(best.compared == 1
                    ? "That is in {0}, in {1} cell"
                    : "That is in {0}, as the geometric mean of {1:N} cells",
                nounOf(ranking.metric), best.compared);
    // If the samples are too few, the remark below says so instead.
    if (best.speedup->fewestSamples && remarkOnSamples(best.speedup).empty())
      basis += formatv(", with at least {0} samples behind each time",
                       *best.speedup->fewestSamples);
    basis += ". ";
  }
  if (std::string remark = remarkOn(best, ranking); !remark.empty())
    basis += formatv("Note on {0}: {1}.", best.name, remark);
  return basis;
}

/// Returns text like "This run has 84 cells on 5 workloads, and none failed."
static std::string outcomeOf(ArrayRef<CellSummary> cells,
                             const Ranking &ranking) {
  std::map<Status, size_t> counts;
  for (const CellSummary &cell : cells)
    if (!cell.ok())
      ++counts[cell.status];
  std::vector<std::string> failures;
  failures.reserve(counts.size());
  for (auto [status, count] : counts)
    failures.push_back(formatv("{0:N} {1}", count, nameOf(status)));
  return formatv("This run has {0} on {1}{2}.",
                 formatPlural(cells.size(), "cell"),
                 formatPlural(ranking.workloads.size(), "workload"),
                 failures.empty() ? ", and none failed"
                                  : ". Not measured: " + join(failures, ", "));
}

/// Returns the key by which the template chooses its introduction.
static const char *subjectOf(ArrayRef<CellSummary> cells) {
  if (all_of(cells, [](const CellSummary &cell) {
        return cell.sample->method == Method::Foreign;
      }))
    return "foreign";
  bool onlyPromoters = all_of(cells, [](const CellSummary &cell) {
    VariantTraits traits = traitsOf(cell);
    return traits.work != Work::Unknown || traits.isReference;
  });
  return onlyPromoters ? "promotion" : "passes";
}

/// Returns a built-in variant's summary, or else the text that the user typed.
static std::string describeVariant(const RankedVariant &variant) {
  const Sample &sample = *variant.cells.front()->summary->sample;
  StringRef spelling =
      sample.recipe.variant.empty() ? variant.name : sample.recipe.variant;
  spelling.consume_front(variant.name + "=");
  for (const BuiltInVariant &builtIn : builtInVariants())
    if (builtIn.name == spelling)
      return builtIn.summary.str();
  if (spelling == variant.name)
    return sample.toolVersion;
  return spelling.str() +
         (sample.toolVersion.empty() ? "" : " (" + sample.toolVersion + ")");
}

static Json rankingData(const Ranking &ranking) {
  Json json = Json::array();
  for (const RankedVariant &variant : ranking.overall)
    json.push_back({{"rank", showRank(variant.rank)},
                    {"name", variant.name},
                    {"description", describeVariant(variant)},
                    {"speedup", showSpeedup(variant.speedup)},
                    {"cells", formatPlural(variant.compared, "cell")},
                    {"remark", remarkOn(variant, ranking)}});
  return json;
}

static Json runData(const Context &context, ArrayRef<CellSummary> cells) {
  Json run = {{"date", context.date},       {"commit", context.commit},
              {"version", context.version}, {"complete", context.complete},
              {"hosts", Json::array()},     {"steps", Json::array()}};
  if (std::optional<NextStep> step = repeatRun(context))
    run["steps"].push_back(
        {{"label", step->label}, {"command", step->command}});
  std::vector<Host> hosts;
  for (const CellSummary &cell : cells)
    if (!is_contained(hosts, *cell.host))
      hosts.push_back(*cell.host);
  for (const Host &host : hosts)
    run["hosts"].push_back({{"name", host.name},
                            {"machine", host.machine},
                            {"toolchain", host.toolchain}});
  return run;
}

static Json variantsOf(const Ranking &ranking, const ReportExtras &extras) {
  std::set<std::string> variants;
  for (const RankedVariant &variant : ranking.overall)
    variants.insert(variant.name);
  if (extras.history)
    for (const Series &series : extras.history->series)
      variants.insert(series.cell.variant);
  if (extras.comparison)
    for (const Finding &finding : extras.comparison->verdict.findings)
      variants.insert(finding.cell.variant);
  return variants;
}

static Json titledTable(const std::string &title, const Table &table) {
  return {{"title", title}, {"table", pageTable(table)}};
}

static Json metricTables(const Ranking &ranking, ArrayRef<Metric> metrics) {
  Json tables = Json::array();
  for (Metric metric : metrics)
    if (Table table = metricMatrix(ranking, metric); !table.getRows().empty()) {
      std::string title = nounOf(metric);
      title.front() = toUpper(title.front());
      tables.push_back(titledTable(title, table));
    }
  return tables;
}

static void addWorkloads(Json &page, const Ranking &ranking) {
  Json cells = Json::array(), breakdowns = Json::array(),
       charts = Json::array();
  for (const RankedWorkload &workload : plottedWorkloads(ranking)) {
    cells.push_back(
        titledTable(workload.name, cellTable(workload, ranking.metric)));
    for (const auto &[title, table] :
         breakdownTables(workload, ranking.metric, kMaxFunctions))
      breakdowns.push_back(titledTable(workload.name + ": " + title, table));
    for (Json &chart : breakdownCharts(workload, ranking.metric))
      if (charts.size() < kMaxBreakdownCharts)
        charts.push_back(std::move(chart));
  }
  page["unplotted_workloads"] = ranking.workloads.size() - cells.size();
  page["cells"] = std::move(cells);
  page["breakdowns"] = std::move(breakdowns);
  page["charts"]["breakdown"] = std::move(charts);
}

static Json pageData(const Results &results, const ReportExtras &extras) {
  std::vector<CellSummary> cells = summarize(results);
  Ranking ranking = rankVariants(cells, results.context.timed);
  std::vector<Metric> memory = plottedMetrics(/*inBytes=*/true);
  Json page = {
      {"variants", variantsOf(ranking, extras)},
      {"headline", headlineOf(ranking)},
      {"basis", basisOf(ranking)},
      {"subject", subjectOf(cells)},
      {"outcome", outcomeOf(cells, ranking)},
      {"baseline", ranking.baseline},
      {"metric", nounOf(ranking.metric)},
      {"least_share", formatv("{0:P0}", kLeastShareOfJob).str()},
      {"mixed_methods", ranking.mixesMethods()},
      {"ranking", rankingData(ranking)},
      {"run", runData(results.context, cells)},
      {"memory", metricTables(ranking, memory)},
      {"quality", metricTables(ranking, outputMetrics(ranking.workloads))},
      {"tables",
       {{"winners", pageTable(winnerTable(ranking))},
        {"costs", pageTable(metricMatrix(ranking, ranking.metric))},
        {"failures", pageTable(failureTable(ranking))},
        {"growth", pageTable(growthTable(ranking))},
        {"exponents", pageTable(exponentMatrix(ranking))},
        {"crossovers", pageTable(crossoverTable(ranking))}}},
      {"charts",
       {{"speedup", speedupCharts(ranking)},
        {"scaling", costCharts(ranking, plottedMetrics(/*inBytes=*/false))},
        {"memory", costCharts(ranking, memory)}}}};
  addWorkloads(page, ranking);
  addVerdicts(page, ranking, extras);
  return page;
}

std::string slotbench::reportPathIn(StringRef folder) {
  SmallString<128> path(folder);
  sys::path::append(path, "report.html");
  return path.str().str();
}

Error slotbench::writeReport(const Results &results, StringRef folder,
                             const ReportExtras &extras) {
  std::string data = dumpJson(pageData(results, extras));
  // -I keeps the user's folder and environment from shadowing a module, and -B
  // keeps Python from writing into the installation.
  Expected<ProcessResult> drawing = runProcess(
      {.argv = {getPython().str(), "-I", "-B",
                Installation::current().getDrawingPackage(), folder.str()},
       .input = data});
  if (!drawing)
    return drawing.takeError();
  if (!drawing->succeeded())
    return fail("{0}: cannot write the report: {1} {2}", folder, getPython(),
                describeEnding(*drawing, {}));
  return Error::success();
}
