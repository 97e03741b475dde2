// How plots and the report name things.

#ifndef SLOTBENCH_OUTPUT_REPORTWORDS_H
#define SLOTBENCH_OUTPUT_REPORTWORDS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// "time", "peak heap".
std::string nounOf(Metric metric);
/// What the size of a workload counts: "slots", for most.
std::string sizeUnitOf(const Contest &contest);
/// "diamonds, 4,096 slots".
std::string labelOf(const Contest &contest);

/// The contests of each workload, by size.
std::vector<llvm::ArrayRef<Contest>> splitByWorkload(const Ranking &ranking);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_REPORTWORDS_H
