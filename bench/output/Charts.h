// The data of each plot, in the form that scripts/slotbench_draw/data.py
// describes. Each function gives an array of charts.

#ifndef SLOTBENCH_OUTPUT_CHARTS_H
#define SLOTBENCH_OUTPUT_CHARTS_H

#include "bench/analysis/Ranking.h"
#include "bench/history/History.h"
#include "bench/support/Json.h"

namespace slotbench {

/// A plot takes a tenth of a second, and nobody reads more than these.
constexpr size_t kMaxPlottedWorkloads = 200;

/// The costs that get plots: those in bytes, or else all the others.
std::vector<Metric> plottedMetrics(bool inBytes);

/// Each variant's speed-up on each workload, over the baseline or its stand-in.
Json speedupCharts(const Ranking &ranking);

/// For each metric that was measured, curves for each workload that has several
/// sizes, and dots for all the others, such as real programs.
Json costCharts(llvm::ArrayRef<CellSummary> cells, const Ranking &ranking,
                llvm::ArrayRef<Metric> metrics);

/// The series that moved, then those that did not.
Json trendCharts(const History &history);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_CHARTS_H
