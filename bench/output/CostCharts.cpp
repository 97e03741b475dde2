// The charts of costs: curves over sizes, and dots for workloads of one size.

#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"

#include "llvm/ADT/DenseSet.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

std::vector<Metric> slotbench::plottedMetrics(bool inBytes) {
  std::vector<Metric> metrics;
  // Allocations are not plotted, since their curves look like the peak heap's.
  for (const MetricInfo &info : kMetrics)
    if (info.isCost() && info.metric != Metric::Allocations &&
        (info.unit == Unit::Bytes) == inBytes)
      metrics.push_back(info.metric);
  return metrics;
}

std::string slotbench::costChartNameOf(Metric metric, StringRef workload) {
  return (infoOf(metric).name + " " +
          (workload.empty() ? "programs" : workload))
      .str();
}

static std::string describeMarks(Metric metric) {
  return infoOf(metric).kind == MetricKind::Noisy ? "Median and quartiles"
                                                  : "Exact counts";
}

static Json curveChart(const RankedWorkload &workload, Metric metric) {
  DenseSet<const CellSummary *> failedJob;
  for (const RankedInput &input : workload.inputs)
    for (const RankedCell &cell : input.cells)
      if (cell.failedJob())
        failedJob.insert(cell.summary);
  Json chart = {
      {"kind", "curves"},
      {"name", costChartNameOf(metric, workload.name)},
      {"title", workload.name + ": " + nounOf(metric)},
      {"subtitle",
       subtitleOf(workload, describeMarks(metric) +
                                "; the key has each curve's fitted exponent")},
      {"unit", plottedUnitOf(metric)},
      {"size_unit", sizeNounOf(workload.inputs.front().anyCell())}};
  for (const Curve &curve : workload.curves)
    chart["curves"].push_back(plottedCurve(
        curve.cells, metric, curve.exponent[metric],
        [&](const CellSummary &cell) { return failedJob.contains(&cell); }));
  return chart;
}

static Json costRow(const RankedInput &input, Metric metric) {
  const CellSummary *best = nullptr;
  for (const RankedCell &cell : input.cells)
    if (cell.didJob() && cell.summary->values[metric] &&
        (!best || cell.summary->median(metric) < best->median(metric)))
      best = cell.summary;
  Json row = emptyDotRow(
      inputLabelOf(input.anyCell()),
      best ? best->cell.variant + " " + showMedian(*best, metric) : "");
  for (const RankedCell &cell : input.cells)
    if (StringRef why = whyNotPlotted(*cell.summary, metric); !why.empty())
      addRemark(row, cell.variant(), why.str());
    else
      addDot(row, cell.variant(),
             plottedValue(cell.summary->values[metric].value_or(Quartiles()),
                          cell.failedJob()));
  return row;
}

Json slotbench::costCharts(const Ranking &ranking, ArrayRef<Metric> metrics) {
  Json charts = Json::array();
  for (Metric metric : metrics) {
    auto hasMetric = [&](const RankedVariant &variant) {
      return any_of(variant.cells, [&](const RankedCell *cell) {
        return cell->summary->values[metric].has_value();
      });
    };
    // The metric ranked by is plotted even with no values, to show failures.
    if (metric != ranking.metric && none_of(ranking.overall, hasMetric))
      continue;
    std::vector<RankedWorkload> programs;
    std::vector<Json> rows;
    for (const RankedWorkload &workload : plottedWorkloads(ranking))
      if (workload.inputs.size() > 1)
        charts.push_back(curveChart(workload, metric));
      else
        rows.push_back(
            costRow(programs.emplace_back(workload).inputs.front(), metric));
    addDotCharts(charts,
                 {{"name", costChartNameOf(metric, "")},
                  {"title", "Programs: " + nounOf(metric)},
                  {"subtitle", subtitleOf(programs, describeMarks(metric) +
                                                        "; less is better")},
                  {"unit", plottedUnitOf(metric)}},
                 rows);
  }
  return charts;
}
