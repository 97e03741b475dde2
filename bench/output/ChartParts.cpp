// Values, subtitles and rows of dots.

#include "bench/output/ChartParts.h"
#include "bench/output/RankingWords.h"

#include "llvm/ADT/SmallSet.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kRowsInChart = 30;

std::vector<ArrayRef<Contest>>
slotbench::plottedWorkloads(const Ranking &ranking) {
  std::vector<ArrayRef<Contest>> workloads = ranking.byWorkload();
  workloads.resize(std::min(workloads.size(), kMaxPlottedWorkloads));
  return workloads;
}

StringRef slotbench::whyNotPlotted(const CellSummary &cell, Metric metric) {
  if (!cell.ok())
    return nameOf(cell.status);
  if (!cell.values[metric])
    return "not measured";
  return cell.median(metric) > 0 ? "" : "zero";
}

Json slotbench::plottedValue(const Placing &placing, const Spread &spread) {
  return {{"median", spread.median},
          {"low", spread.low > 0 ? spread.low : spread.median},
          {"high", spread.high},
          {"promoted_less", placing.promotedLess}};
}

std::string slotbench::subtitleOf(ArrayRef<Contest> contests,
                                  std::string usual) {
  SmallSet<Method, 4> methods;
  for (const Contest &contest : contests)
    for (const Placing &placing : contest.placings)
      if (placing.summary->ok())
        methods.insert(placing.summary->sample->method);
  if (methods.contains(Method::Tool) && methods.contains(Method::InProcess))
    return "Measured in different ways: a tool's own report, and our worker";
  return usual;
}

Json slotbench::dotRow(const Contest &contest, Metric metric,
                       std::string caption,
                       function_ref<Spread(const Spread &)> placeOf) {
  Json row = {{"label", labelOf(contest)},
              {"caption", std::move(caption)},
              {"dots", Json::array()},
              {"remarks", Json::array()}};
  for (const Placing &placing : contest.placings) {
    const CellSummary &cell = *placing.summary;
    if (StringRef why = whyNotPlotted(cell, metric); !why.empty())
      row["remarks"].push_back(
          {{"variant", cell.cell.variant}, {"text", why.str()}});
    else
      row["dots"].emplace_back(
          plottedValue(placing, placeOf(*cell.values[metric])))["variant"] =
          cell.cell.variant;
  }
  return row;
}

void slotbench::addDotCharts(Json &charts, Json chart, ArrayRef<Json> rows) {
  chart["kind"] = "dots";
  for (size_t start = 0; start < rows.size(); start += kRowsInChart) {
    chart["rows"] = rows.slice(start).take_front(kRowsInChart).vec();
    charts.push_back(chart);
  }
}
