// The phrases that the ranked table, the plots and the report share.

#ifndef SLOTBENCH_OUTPUT_RANKINGWORDS_H
#define SLOTBENCH_OUTPUT_RANKINGWORDS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// "time", "peak heap".
std::string nounOf(Metric metric);
/// What the size of a workload counts: "slots", for most.
std::string sizeUnitOf(const Contest &contest);
/// "diamonds, 4,096 slots".
std::string labelOf(const Contest &contest);

/// "4.20 ms"; empty if the cell has no such figure.
std::string showMedian(const CellSummary &cell, Metric metric);
/// "2", or "-" for no rank.
std::string showRank(std::optional<unsigned> rank);
/// "12.3x", after a "*" for unequal work and a "~" for mixed methods.
std::string showSpeedup(const std::optional<Speedup> &speedup);
/// "promoted less in 2 cells, did not finish 1 cell".
std::string remarkOn(const Standing &standing);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKINGWORDS_H
