// The order of the runs of a history: that of their commits, and not that in
// which they were added.

#ifndef SLOTBENCH_HISTORY_RUNORDER_H
#define SLOTBENCH_HISTORY_RUNORDER_H

#include "bench/results/Results.h"

namespace slotbench {

/// The indices of `runs`, oldest commit first. `runs` are in the order added,
/// which decides only where nothing else does.
///
/// Commits go by their date, or else by that of their first run. Those whose
/// depth is known then go by it, since a date can be wrong and an ancestor is
/// always less deep. The runs of one commit go by date, the dirty ones last.
std::vector<size_t> orderByCommit(llvm::ArrayRef<Context> runs);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_RUNORDER_H
