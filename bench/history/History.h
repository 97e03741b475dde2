// A history in memory: runs over many commits, a series of values for each
// metric of each benchmark, and the shifts (lasting changes) in each series.

#ifndef SLOTBENCH_HISTORY_HISTORY_H
#define SLOTBENCH_HISTORY_HISTORY_H

#include "bench/history/Series.h"
#include "bench/history/Store.h"

namespace slotbench {

struct History {
  Store store;
  std::vector<HistoryRun> runs; ///< In the order of their commits.
  std::vector<Series> series;
  std::vector<Acceptance> acceptances;
  Context newest; ///< The context of the last run.
};

/// Reads the history saved in `folder`, and finds its shifts. Fails if empty.
llvm::Expected<History> loadHistory(llvm::StringRef folder);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORY_H
