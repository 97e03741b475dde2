// The table that `run` prints.

#ifndef SLOTBENCH_OUTPUT_RANKEDTABLE_H
#define SLOTBENCH_OUTPUT_RANKEDTABLE_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// Prints the variants in order on each workload and size, then overall.
void printRankedTable(llvm::raw_ostream &out, const Results &results);

/// "2", or "-" for no rank.
std::string showRank(std::optional<unsigned> rank);
/// "12.3x", after a "~" if its two sides were measured in different ways.
std::string showSpeedup(std::optional<double> speedup, bool mixed);
/// "promoted less in 2 cells, did not finish 1 cell".
std::string remarkOn(const Standing &standing);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKEDTABLE_H
