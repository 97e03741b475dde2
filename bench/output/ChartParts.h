// What the charts of costs, of their parts and of speed-ups share.

#ifndef SLOTBENCH_OUTPUT_CHARTPARTS_H
#define SLOTBENCH_OUTPUT_CHARTPARTS_H

#include "bench/output/Charts.h"

namespace slotbench {

llvm::ArrayRef<RankedWorkload> plottedWorkloads(const Ranking &ranking);

/// "nanoseconds", "bytes" or "count".
const char *plottedUnitOf(Metric metric);

/// Why a log axis has no place for a cell; empty if it has one.
llvm::StringRef whyNotPlotted(const CellSummary &cell, Metric metric);

Json plottedValue(const Spread &spread, bool skippedWork = false);

/// A curve through `cells`. `skippedWork` says which points are hollow.
Json plottedCurve(llvm::ArrayRef<CellSummary> cells, Metric metric,
                  const std::optional<Interval> &exponent,
                  llvm::function_ref<bool(const CellSummary &)> skippedWork);

/// `usual`, unless the plot sets a tool's figures beside our worker's.
std::string subtitleOf(llvm::ArrayRef<RankedWorkload> workloads,
                       std::string usual);

/// A row of a chart of dots, with none yet.
Json emptyDotRow(std::string label, std::string caption);
void addDot(Json &row, const std::string &variant, Json value);
void addRemark(Json &row, const std::string &variant, std::string text);

/// Adds as many copies of `chart` as the rows need.
void addDotCharts(Json &charts, Json chart, llvm::ArrayRef<Json> rows);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_CHARTPARTS_H
