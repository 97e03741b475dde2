// Builds the JSON data of each plot, in the form that
// scripts/slotbench_draw/data.py describes. Each `...Charts` function returns
// an array of charts.

#ifndef SLOTBENCH_OUTPUT_CHARTS_H
#define SLOTBENCH_OUTPUT_CHARTS_H

#include "bench/analysis/Ranking.h"
#include "bench/history/History.h"
#include "bench/support/Json.h"

namespace slotbench {

/// Returns the cost metrics to plot: those in bytes if `inBytes`, or the rest.
std::vector<Metric> plottedMetrics(bool inBytes);

/// Charts the speed-up of each variant (a measured pass or tool) over the
/// baseline variant, at one size of each workload.
Json speedupCharts(const Ranking &ranking);

/// Charts each of `metrics` that was measured: as curves for each workload that
/// has several sizes, and as dots for the others, such as real programs.
Json costCharts(const Ranking &ranking, llvm::ArrayRef<Metric> metrics);

/// Returns the name of a workload's chart of curves or, if `workload` is empty,
/// of the chart of dots.
std::string costChartNameOf(Metric metric, llvm::StringRef workload);

/// Charts the cost of each pass, and of each function of the input.
Json breakdownCharts(const RankedWorkload &workload, Metric rankedBy);

/// Returns the name of the chart over commits for the metric of `finding`.
std::string trendChartNameOf(const Finding &finding);

/// Charts over commits, for each workload, size and metric that changed.
Json movedTrendCharts(const History &history);
/// Charts over commits of unchanged times and instructions at the largest size.
Json steadyTrendCharts(const History &history);

/// One chart over commits for `findings`, the changes that one commit caused.
/// Returns null if the history has none of them.
Json causeChart(const History &history,
                llvm::ArrayRef<const Finding *> findings);

// The parts from which the charts above are built.

llvm::ArrayRef<RankedWorkload> plottedWorkloads(const Ranking &ranking);

const char *plottedUnitOf(Metric metric);

/// Returns why a result cannot be drawn on a log axis, or "" if it can.
llvm::StringRef whyNotPlotted(const CellSummary &cell, Metric metric);

Json plottedValue(const Quartiles &quartiles, bool skippedWork = false);

/// Returns a curve with a point for each of `cells`, one variant's results by
/// size. Points for which `skippedWork` (promoted too little) holds are hollow.
Json plottedCurve(llvm::ArrayRef<CellSummary> cells, Metric metric,
                  const std::optional<Interval> &exponent,
                  llvm::function_ref<bool(const CellSummary &)> skippedWork);

/// Returns `usual`, or a warning if the plot mixes times that an external tool
/// reported with times that slotbench measured in process.
std::string subtitleOf(llvm::ArrayRef<RankedWorkload> workloads,
                       std::string usual);

/// Returns a row for a chart of dots, to which `addDot` and `addRemark` add.
Json emptyDotRow(std::string label, std::string caption);
void addDot(Json &row, const std::string &variant, Json value);
void addRemark(Json &row, const std::string &variant, std::string text);

/// Adds `chart` to `charts` with `rows`, split over several charts if need be.
void addDotCharts(Json &charts, Json chart, llvm::ArrayRef<Json> rows);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_CHARTS_H
