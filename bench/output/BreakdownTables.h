// The tables that say where the cost of a workload goes.

#ifndef SLOTBENCH_OUTPUT_BREAKDOWNTABLES_H
#define SLOTBENCH_OUTPUT_BREAKDOWNTABLES_H

#include "bench/analysis/Ranking.h"
#include "bench/output/Table.h"

namespace slotbench {

struct BreakdownTable {
  std::string title;
  Table table;
};

/// The cost by pass, by function of the input and by function of the compiler,
/// as far as they were recorded, at the largest size that each variant
/// finished. A variant shows at most `maxFunctions` of either kind.
std::vector<BreakdownTable> breakdownTables(const RankedWorkload &workload,
                                            Metric rankedBy,
                                            size_t maxFunctions);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_BREAKDOWNTABLES_H
