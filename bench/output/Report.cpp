// Gathering the data of the page, whose keys are those that
// scripts/slotbench_draw/templates/report.html uses, and handing it to Python.

#include "bench/output/Report.h"
#include "bench/history/HistoryVerdict.h"
#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"
#include "bench/output/ReportTables.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"
#include "bench/support/Installation.h"
#include "bench/support/Process.h"

#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

static std::string headlineOf(const Ranking &ranking) {
  if (ranking.contests.empty())
    return "This run has no cells";
  const Standing &best = ranking.overall.front();
  if (!best.rank)
    return "No variant has a rank";
  if (ranking.overall.size() == 1)
    return best.variant.empty() ? "Benchmark results"
                                : "Results of " + best.variant;
  if (best.variant == ranking.baseline || !best.speedup)
    return best.variant + " ranks first";
  if (best.speedup->unequalWork)
    return formatv("{0} ranks first; it and {1} did unequal work", best.variant,
                   ranking.baseline);
  return formatv("{0} ranks first, with a speed-up of {1} over {2}",
                 best.variant, showSpeedup(best.speedup), ranking.baseline);
}

/// How many cells have each status.
static Json countStatuses(ArrayRef<CellSummary> cells) {
  std::map<Status, size_t> counts;
  for (const CellSummary &cell : cells)
    ++counts[cell.status];
  Json json = Json::object();
  for (auto [status, count] : counts)
    json[nameOf(status).str()] = formatCount(double(count));
  return json;
}

static Json sectionData(const VerdictSection &section) {
  std::vector<std::string> commands = section.commands(), functions;
  if (const Finding *profiled = section.firstProfiled())
    append_range(functions, map_range(profiled->functions, describeGrowth));
  if (section.group && !section.group->command.empty())
    commands.push_back(section.group->command);
  return {{"heading", section.heading},
          {"judgement", nameOf(section.findings.front()->judgement).str()},
          {"table", findingTable(section.findings)},
          {"functions", functions},
          {"commands", commands}};
}

static Json verdictData(const Verdict &verdict) {
  Json json = {{"judgement", nameOf(verdict.overall()).str()},
               {"summary", describeVerdict(verdict)},
               {"title", verdict.title},
               {"notes", verdict.notes},
               {"sections", Json::array()}};
  for (const VerdictSection &section : sectionsOf(verdict))
    json["sections"].push_back(sectionData(section));
  return json;
}

static Json runData(const Context &context, ArrayRef<CellSummary> cells) {
  Json run = {{"date", context.date},         {"commit", context.commit},
              {"version", context.version},   {"command", context.command},
              {"complete", context.complete}, {"hosts", Json::array()},
              {"spellings", Json::object()}};
  std::vector<Host> hosts;
  for (const CellSummary &cell : cells) {
    const Sample &sample = *cell.sample;
    if (!is_contained(hosts, *cell.host))
      hosts.push_back(*cell.host);
    if (!sample.recipe.variant.empty() &&
        sample.recipe.variant != cell.cell.variant)
      run["spellings"][cell.cell.variant] = {sample.recipe.variant,
                                             sample.toolVersion};
  }
  for (const Host &host : hosts)
    run["hosts"].push_back({{"name", host.name},
                            {"machine", host.machine},
                            {"toolchain", host.toolchain}});
  return run;
}

static Json variantsOf(const Ranking &ranking, const ReportExtras &extras) {
  std::set<std::string> variants;
  for (const Standing &standing : ranking.overall)
    variants.insert(standing.variant);
  if (extras.history)
    for (const Series &series : extras.history->series)
      variants.insert(series.cell.variant);
  return variants;
}

static Json pageData(const Results &results, const ReportExtras &extras) {
  std::vector<CellSummary> cells = summarize(results);
  Ranking ranking = rankVariants(cells, results.context.timed);
  size_t workloads = ranking.byWorkload().size();
  const auto &[comparison, history] = extras;
  return {{"variants", variantsOf(ranking, extras)},
          {"headline", headlineOf(ranking)},
          {"baseline", ranking.baseline},
          {"metric", nounOf(ranking.metric)},
          {"statuses", countStatuses(cells)},
          {"workloads", workloads},
          {"plotted_workloads", std::min(workloads, kMaxPlottedWorkloads)},
          {"mixed_methods", ranking.mixesMethods()},
          {"run", runData(results.context, cells)},
          {"comparison", comparison ? verdictData(*comparison) : Json()},
          {"history",
           history ? verdictData(judgeHistory(*history, "slotbench")) : Json()},
          {"tables",
           {{"ranking", rankingTable(ranking)},
            {"failures", failureTable(ranking)},
            {"exponents", exponentTable(cells, ranking)},
            {"crossovers", crossoverTable(ranking)},
            {"quality", qualityTable(ranking)},
            {"cells", cellTable(ranking)}}},
          {"charts",
           {{"speedup", speedupCharts(ranking)},
            {"scaling",
             costCharts(cells, ranking, plottedMetrics(/*inBytes=*/false))},
            {"memory",
             costCharts(cells, ranking, plottedMetrics(/*inBytes=*/true))},
            {"trends", history ? trendCharts(*history) : Json::array()}}}};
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
