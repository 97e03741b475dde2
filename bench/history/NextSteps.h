// The commands that `history check` suggests for a regression.

#ifndef SLOTBENCH_HISTORY_NEXTSTEPS_H
#define SLOTBENCH_HISTORY_NEXTSTEPS_H

#include "bench/analysis/Verdict.h"
#include "bench/history/Events.h"

namespace slotbench {

/// Returns commands to reproduce, bisect and accept the regression `event`.
/// Results imported from Google Benchmark get only the accept command, since
/// slotbench cannot rerun them. `program` is slotbench, as the user called it.
std::vector<NextStep> nextStepsAfter(const Event &event, const History &history,
                                     llvm::StringRef program);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_NEXTSTEPS_H
