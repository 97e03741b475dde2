// A history as it is loaded from its store, with the shifts of each series.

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

/// Reads every run, and detects the shifts. A store with no runs is an error.
llvm::Expected<History> loadHistory(llvm::StringRef folder);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORY_H
