// Builds the parts that all charts share: values, curves and rows of dots.

#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"

#include "llvm/ADT/SmallSet.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// A plot takes a tenth of a second to draw, and nobody reads more than this.
static constexpr size_t kMaxPlottedWorkloads = 200;
static constexpr size_t kRowsInChart = 30;

ArrayRef<RankedWorkload> slotbench::plottedWorkloads(const Ranking &ranking) {
  return ArrayRef(ranking.workloads).take_front(kMaxPlottedWorkloads);
}

const char *slotbench::plottedUnitOf(Metric metric) {
  static constexpr const char *kNames[] = {"nanoseconds", "bytes", "count"};
  return kNames[static_cast<size_t>(infoOf(metric).unit)];
}

StringRef slotbench::whyNotPlotted(const CellSummary &cell, Metric metric) {
  if (!cell.ok())
    return nameOf(cell.status);
  if (!cell.values[metric])
    return "not measured";
  return cell.median(metric) > 0 ? "" : "zero";
}

Json slotbench::plottedValue(const Quartiles &quartiles, bool skippedWork) {
  return {{"median", quartiles.median},
          {"low", quartiles.low > 0 ? quartiles.low : quartiles.median},
          {"high", quartiles.high},
          {"skipped_work", skippedWork}};
}

Json slotbench::plottedCurve(
    ArrayRef<CellSummary> cells, Metric metric,
    const std::optional<Interval> &exponent,
    function_ref<bool(const CellSummary &)> skippedWork) {
  Json curve = {{"variant", cells.front().cell.variant},
                {"exponent", showExponent(exponent)},
                {"points", Json::array()},
                {"gaps", Json::array()}};
  for (const CellSummary &cell : cells) {
    uint64_t size = std::max<uint64_t>(cell.cell.slots, 1);
    if (StringRef why = whyNotPlotted(cell, metric); !why.empty())
      curve["gaps"].push_back({{"size", size}, {"status", why.str()}});
    else
      curve["points"].emplace_back(
          plottedValue(cell.values[metric].value_or(Quartiles()),
                       skippedWork(cell)))["size"] = size;
  }
  return curve;
}

std::string slotbench::subtitleOf(ArrayRef<RankedWorkload> workloads,
                                  std::string usual) {
  SmallSet<Method, 4> methods;
  for (const RankedWorkload &workload : workloads)
    for (const Curve &curve : workload.curves)
      if (const CellSummary *cell = curve.largestFinished())
        methods.insert(cell->sample->method);
  if (methods.contains(Method::Tool) && methods.contains(Method::InProcess))
    return "Measured in different ways: a tool's own report, and our worker";
  return usual;
}

Json slotbench::emptyDotRow(std::string label, std::string caption) {
  return {{"label", std::move(label)},
          {"caption", std::move(caption)},
          {"dots", Json::array()},
          {"remarks", Json::array()}};
}

void slotbench::addDot(Json &row, const std::string &variant, Json value) {
  row["dots"].emplace_back(std::move(value))["variant"] = variant;
}

void slotbench::addRemark(Json &row, const std::string &variant,
                          std::string text) {
  row["remarks"].push_back({{"variant", variant}, {"text", std::move(text)}});
}

void slotbench::addDotCharts(Json &charts, Json chart, ArrayRef<Json> rows) {
  chart["kind"] = "dots";
  for (size_t start = 0; start < rows.size(); start += kRowsInChart) {
    chart["rows"] = rows.slice(start).take_front(kRowsInChart).vec();
    charts.push_back(chart);
  }
}
