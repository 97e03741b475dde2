// Groups the shifts (lasting changes in a metric) of a history into events. An
// event is standing if it is a regression that is neither undone nor accepted.

#ifndef SLOTBENCH_HISTORY_EVENTS_H
#define SLOTBENCH_HISTORY_EVENTS_H

#include "bench/history/History.h"

namespace slotbench {

/// Shifts of one kind and state between the same runs. Points into a `History`.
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

/// Returns all events, the oldest first.
std::vector<Event> findEvents(const History &history);

/// Returns the standing events whose first bad commit is `commit`, which may be
/// a unique prefix. An empty `commit` selects all standing events.
llvm::Expected<std::vector<Event>> findStanding(const History &history,
                                                llvm::StringRef commit);

/// Returns the record that, once saved, marks `event` as accepted.
Acceptance acceptanceOf(const Event &event, const History &history,
                        llvm::StringRef reason);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_EVENTS_H
