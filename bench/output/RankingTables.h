// The text and HTML tables that rank variants (the measured passes or tools).

#ifndef SLOTBENCH_OUTPUT_RANKINGTABLES_H
#define SLOTBENCH_OUTPUT_RANKINGTABLES_H

#include "bench/analysis/Ranking.h"
#include "bench/output/Table.h"

namespace slotbench {

Table overallTable(const Ranking &ranking);
/// The best and second-best variant on each workload.
Table winnerTable(const Ranking &ranking);
/// In words, on which workloads each variant is linear, quadratic and so on.
Table growthTable(const Ranking &ranking);
Table crossoverTable(const Ranking &ranking);
/// The measurements that failed or were skipped, and why.
Table failureTable(const Ranking &ranking);
/// All measurements of one workload, with a row for each size and variant.
Table cellTable(const RankedWorkload &workload, Metric rankedBy);

/// Returns the metrics that describe the output IR. `bytes_left` is included
/// only if a variant splits slots, since otherwise `slots_left` says the same.
std::vector<Metric> outputMetrics(llvm::ArrayRef<RankedWorkload> workloads);

// These two tables have a row for each workload, and a column for each variant.
Table exponentMatrix(const Ranking &ranking);
/// Shows `metric` at one size of each workload, which `mainInput` chooses.
Table metricMatrix(const Ranking &ranking, Metric metric);

struct BreakdownTable {
  std::string title;
  Table table;
};

/// Returns tables of the cost by pass, by function of the input and by function
/// of the compiler, at the largest size that each variant finished. Empty
/// tables are left out, and a variant lists at most `maxFunctions` in each.
std::vector<BreakdownTable> breakdownTables(const RankedWorkload &workload,
                                            Metric rankedBy,
                                            size_t maxFunctions);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKINGTABLES_H
