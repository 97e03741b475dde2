// The charts of a history, in the form that scripts/slotbench_draw/data.py
// describes.

#ifndef SLOTBENCH_OUTPUT_TRENDCHARTS_H
#define SLOTBENCH_OUTPUT_TRENDCHARTS_H

#include "bench/analysis/Verdict.h"
#include "bench/history/History.h"
#include "bench/support/Json.h"

namespace slotbench {

/// The name of the chart that shows the series of a history's finding.
std::string trendChartNameOf(const Finding &finding);

/// A chart for each workload, size and metric in which a series moved.
Json movedTrendCharts(const History &history);
/// For each other workload, its time and instructions at the largest size.
Json steadyTrendCharts(const History &history);

/// One chart of the series of `findings`, which have one cause. Null if the
/// history has none of them.
Json causeChart(const History &history,
                llvm::ArrayRef<const Finding *> findings);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_TRENDCHARTS_H
