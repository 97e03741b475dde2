// What to do about a regression that stands in a history.

#ifndef SLOTBENCH_HISTORY_NEXTSTEPS_H
#define SLOTBENCH_HISTORY_NEXTSTEPS_H

#include "bench/analysis/Verdict.h"
#include "bench/history/Events.h"

namespace slotbench {

/// The commands that reproduce `event`, bisect it and accept it, in that order.
/// Only accepting is always there: slotbench cannot measure a row of another
/// program's. `program` is slotbench, as the user called it.
std::vector<NextStep> nextStepsAfter(const Event &event, const History &history,
                                     llvm::StringRef program);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_NEXTSTEPS_H
