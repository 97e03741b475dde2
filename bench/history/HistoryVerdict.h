// Judges a history of runs, for `slotbench history check`.

#ifndef SLOTBENCH_HISTORY_HISTORYVERDICT_H
#define SLOTBENCH_HISTORY_HISTORYVERDICT_H

#include "bench/analysis/Verdict.h"
#include "bench/history/Events.h"

namespace slotbench {

/// Returns a verdict with a regression for each change that is neither undone
/// nor accepted. `program` is how the printed commands call slotbench.
Verdict judgeHistory(const History &history, llvm::StringRef program);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORYVERDICT_H
