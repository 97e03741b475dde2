// The data of each plot, in the form that scripts/slotbench_draw/data.py
// describes. Each function gives an array of charts.

#ifndef SLOTBENCH_OUTPUT_CHARTS_H
#define SLOTBENCH_OUTPUT_CHARTS_H

#include "bench/analysis/Ranking.h"
#include "bench/support/Json.h"

namespace slotbench {

/// A plot takes a tenth of a second, and nobody reads more than these.
constexpr size_t kMaxPlottedWorkloads = 200;

/// The costs that get plots: those in bytes, or else all the others.
std::vector<Metric> plottedMetrics(bool inBytes);

/// Each variant's speed-up over the baseline, on each workload's main input.
Json speedupCharts(const Ranking &ranking);

/// For each metric that was measured, curves for each workload that has several
/// sizes, and dots for all the others, such as real programs.
Json costCharts(const Ranking &ranking, llvm::ArrayRef<Metric> metrics);

/// The name of the chart of a workload's curves or, if `workload` is empty, of
/// the dots of all workloads that have one size.
std::string costChartNameOf(Metric metric, llvm::StringRef workload);

/// The cost of each pass of a pipeline, and of each function of the input.
Json breakdownCharts(const RankedWorkload &workload, Metric rankedBy);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_CHARTS_H
