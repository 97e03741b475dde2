// Shifts that happened together, and which of them still stand.

#ifndef SLOTBENCH_HISTORY_EVENTS_H
#define SLOTBENCH_HISTORY_EVENTS_H

#include "bench/history/History.h"

namespace slotbench {

/// Shifts of one kind and state, between the same two runs. It points into a
/// history.
struct Event {
  enum class State : uint8_t { Standing, Accepted, Undone, Improvement };
  struct Member {
    const Series *series;
    const Shift *shift;
  };

  State state = State::Standing;
  Shift::Kind kind = Shift::Kind::Step;
  const HistoryRun *lastGood = nullptr; ///< The last run at the old level.
  const HistoryRun *firstBad = nullptr; ///< The first run that moved.
  const HistoryRun *end = nullptr; ///< Where a drift ends; a step's `firstBad`.
  const Acceptance *acceptance = nullptr;
  std::vector<Member> members;
};

/// Oldest first.
std::vector<Event> findEvents(const History &history);

/// The standing events whose first bad commit is `commit`, or is the only one
/// that starts with it. An empty `commit` means all of them.
llvm::Expected<std::vector<Event>> findStanding(const History &history,
                                                llvm::StringRef commit);

/// The record that makes a standing event an accepted one.
Acceptance acceptanceOf(const Event &event, const History &history,
                        llvm::StringRef reason);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_EVENTS_H
