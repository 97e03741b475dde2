// The tables that are drawn from a ranking, for the terminal and the page.

#ifndef SLOTBENCH_OUTPUT_RANKINGTABLES_H
#define SLOTBENCH_OUTPUT_RANKINGTABLES_H

#include "bench/analysis/Ranking.h"
#include "bench/output/Table.h"

namespace slotbench {

/// The variants over the whole run, best first.
Table overallTable(const Ranking &ranking);
/// The first and second variant on each workload.
Table winnerTable(const Ranking &ranking);
/// In words, on which workloads each variant is linear, quadratic and so on.
Table growthTable(const Ranking &ranking);
Table crossoverTable(const Ranking &ranking);
/// The cells that failed or were skipped, and why.
Table failureTable(const Ranking &ranking);
/// Every figure of every cell of one workload.
Table cellTable(const RankedWorkload &workload, Metric rankedBy);

/// The metrics that describe the output. The bytes left add nothing to the
/// slots left unless a variant splits slots.
std::vector<Metric> outputMetrics(llvm::ArrayRef<RankedWorkload> workloads);

// These have a row for each workload, and a column for each variant.
Table exponentMatrix(const Ranking &ranking);
/// `metric`, on each workload's main input.
Table metricMatrix(const Ranking &ranking, Metric metric);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKINGTABLES_H
