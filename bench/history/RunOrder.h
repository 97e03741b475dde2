// Sorts saved benchmark runs by commit, whatever order they were added in.

#ifndef SLOTBENCH_HISTORY_RUNORDER_H
#define SLOTBENCH_HISTORY_RUNORDER_H

#include "bench/results/Results.h"

namespace slotbench {

/// Returns the indices of `runs`, oldest commit first. `runs` are in the order
/// added, which only breaks ties.
///
/// Commits are sorted by their date, or else by their first run's. Those with a
/// known depth (number of ancestors) are then sorted by depth, since a date can
/// be wrong. The runs of one commit are sorted by date, dirty Git trees last.
std::vector<size_t> orderByCommit(llvm::ArrayRef<Context> runs);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_RUNORDER_H
