// The charts of the cost by pass, and by function of the input.

#include "bench/analysis/Breakdown.h"
#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"

#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// A plot with more curves than this is unreadable.
static constexpr size_t kMaxPlottedPasses = 8;

static void addPassChart(Json &charts, const RankedWorkload &workload,
                         const Curve &curve, Metric rankedBy) {
  PassCurves passes(curve.cells);
  if (passes.curves.size() < 2)
    return;
  Metric metric = passes.has(rankedBy) ? rankedBy : Metric::Time;
  std::vector<Curve> costliest = passes.curves;
  std::ranges::stable_sort(costliest, std::greater(), [&](const Curve &pass) {
    return pass.cells.back().median(metric);
  });
  costliest.resize(std::min(costliest.size(), kMaxPlottedPasses));
  Json chart = {{"name", "passes " + workload.name + " " + curve.variant()},
                {"title", formatv("{0} under {1}: {2} by pass", workload.name,
                                  curve.variant(), nounOf(metric))},
                {"subtitle", formatv("The {0} costliest of {1} passes",
                                     costliest.size(), passes.curves.size())},
                {"unit", plottedUnitOf(metric)}};

  if (workload.inputs.size() == 1) {
    std::vector<Json> rows;
    for (const Curve &pass : costliest) {
      const CellSummary &cell = pass.cells.back();
      Json &row = rows.emplace_back(
          emptyDotRow(pass.variant(), showMedian(cell, metric)));
      if (whyNotPlotted(cell, metric).empty())
        addDot(row, curve.variant(),
               plottedValue(cell.values[metric].value_or(Quartiles())));
    }
    return addDotCharts(charts, std::move(chart), rows);
  }
  chart["kind"] = "passes";
  chart["size_unit"] = sizeNounOf(curve.cells.front());
  for (const Curve &pass : costliest)
    chart["curves"].push_back(plottedCurve(
        pass.cells, metric,
        curve.exponent[metric] ? pass.exponent[metric] : std::nullopt,
        [](const CellSummary &) { return false; }));
  charts.push_back(std::move(chart));
}

static void addFunctionChart(Json &charts, const RankedWorkload &workload) {
  Json curves = Json::array();
  for (const Curve &curve : workload.curves) {
    const CellSummary *cell = curve.largestFinished();
    if (!cell)
      continue;
    Json points = Json::array();
    for (const auto &[name, ops, time] : irFunctionsOf(*cell))
      if (ops > 0 && time > 0)
        points.emplace_back(plottedValue({time, time, time}))["size"] = ops;
    std::optional<double> exponent = fitTimeToOps(irFunctionsOf(*cell));
    if (points.size() > 1)
      curves.push_back(
          {{"variant", curve.variant()},
           {"exponent", exponent ? formatv("{0:F2}", *exponent).str() : ""},
           {"points", std::move(points)},
           {"gaps", Json::array()}});
  }
  if (!curves.empty())
    charts.push_back(
        {{"kind", "scatter"},
         {"name", "functions " + workload.name},
         {"title", workload.name + ": time by function"},
         {"subtitle", "A mark for each recorded function of the input"},
         {"unit", plottedUnitOf(Metric::Time)},
         {"size_unit", "ops in the function"},
         {"curves", std::move(curves)}});
}

Json slotbench::breakdownCharts(const RankedWorkload &workload,
                                Metric rankedBy) {
  Json charts = Json::array();
  for (const Curve &curve : workload.curves)
    addPassChart(charts, workload, curve, rankedBy);
  addFunctionChart(charts, workload);
  return charts;
}
