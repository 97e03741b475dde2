// The verdict on a history: a group of findings for each event.

#ifndef SLOTBENCH_HISTORY_HISTORYVERDICT_H
#define SLOTBENCH_HISTORY_HISTORYVERDICT_H

#include "bench/analysis/Verdict.h"
#include "bench/history/Events.h"

namespace slotbench {

/// Fails while any event stands. `program` starts the commands that accept one.
Verdict judgeHistory(const History &history, llvm::StringRef program);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORYVERDICT_H
