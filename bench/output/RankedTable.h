// The table that `slotbench run` prints.

#ifndef SLOTBENCH_OUTPUT_RANKEDTABLE_H
#define SLOTBENCH_OUTPUT_RANKEDTABLE_H

#include "bench/results/Results.h"

namespace slotbench {

/// Ranks the measured passes or tools on each workload and size, then overall.
void printRankedTable(llvm::raw_ostream &out, const Results &results);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKEDTABLE_H
