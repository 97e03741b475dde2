// What the charts of costs and of speed-ups share.

#ifndef SLOTBENCH_OUTPUT_CHARTPARTS_H
#define SLOTBENCH_OUTPUT_CHARTPARTS_H

#include "bench/output/Charts.h"

namespace slotbench {

/// The contests of each workload that gets a plot.
std::vector<llvm::ArrayRef<Contest>> plottedWorkloads(const Ranking &ranking);

/// Why a log axis has no place for a cell; empty if it has one.
llvm::StringRef whyNotPlotted(const CellSummary &cell, Metric metric);

Json plottedValue(const Placing &placing, const Spread &spread);

/// `usual`, unless the plot sets a tool's figures beside our worker's.
std::string subtitleOf(llvm::ArrayRef<Contest> contests, std::string usual);

/// A row of a chart of dots. `placeOf` puts a cell's cost on the axis.
Json dotRow(const Contest &contest, Metric metric, std::string caption,
            llvm::function_ref<Spread(const Spread &)> placeOf);

/// Adds as many copies of `chart` as the rows need.
void addDotCharts(Json &charts, Json chart, llvm::ArrayRef<Json> rows);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_CHARTPARTS_H
