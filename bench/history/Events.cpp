// Groups shifts (lasting changes in a metric) that happened together into
// events, and matches them with acceptances: records that a user agreed to a
// regression. A step is a sudden shift, and a drift is a gradual one.

#include "bench/history/Events.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;
using namespace slotbench;

/// Returns the last run, in commit order, whose number is at most `number`, or
/// null if every run up to that number has been deleted.
static const HistoryRun *lastRunUpTo(const History &history, uint64_t number) {
  for (const HistoryRun &run : reverse(history.runs))
    if (run.number <= number)
      return &run;
  return nullptr;
}

/// Whether `acceptance` applies to `event`, which has one member. Later runs
/// can move a noisy step a little, or show it in more benchmarks. The step
/// stays accepted in both cases, but a further rise is not accepted.
static bool covers(const Acceptance &acceptance, const Event &event,
                   const History &history) {
  auto [series, shift] = event.members.front();
  // Ignore the hash that ends an id: it changes if the oldest runs are deleted.
  std::string id = series->id();
  StringRef figure = StringRef(id).take_front(id.rfind(' ') + 1);
  const HistoryRun *newest = lastRunUpTo(history, acceptance.lastRun);
  for (auto entry = acceptance.changes.lower_bound(figure.str());
       entry != acceptance.changes.end() && entry->first.starts_with(figure);
       ++entry)
    if (newest && event.firstBad <= newest &&
        series->rises(entry->second.before, shift->after, /*share=*/0.5) &&
        !series->rises(entry->second.after, shift->after))
      return true;
  return !acceptance.changes.contains(id) && event.kind == Shift::Kind::Step &&
         std::any_of(event.lastGood + 1, event.firstBad + 1,
                     [&](const HistoryRun &run) {
                       return run.number == acceptance.run;
                     });
}

static Event eventOf(const History &history, const Series &series,
                     const Shift &shift) {
  ArrayRef<Acceptance> acceptances = history.acceptances;
  auto runAt = [&](size_t point) { return &history.runs[series.runs[point]]; };
  Event event{.kind = shift.kind,
              .lastGood = runAt(shift.first - 1),
              .firstBad = runAt(shift.first),
              .end = runAt(shift.last),
              .members = {{&series, &shift}}};
  if (!shift.isRise()) {
    event.state = Event::State::Improvement;
  } else if (shift.undone) {
    event.state = Event::State::Undone;
  } else if (const auto *found = find_if(
                 acceptances,
                 [&](auto &each) { return covers(each, event, history); });
             found != acceptances.end()) {
    event.state = Event::State::Accepted;
    event.acceptance = found;
  }
  return event;
}

/// Whether two events should be one. Steps must be between the same runs. The
/// ends of a drift are uncertain, so drifts need only overlap. `later` does not
/// start before `event`.
static bool belongTogether(const Event &event, const Event &later) {
  if (std::tie(event.state, event.kind, event.acceptance) !=
      std::tie(later.state, later.kind, later.acceptance))
    return false;
  if (event.kind == Shift::Kind::Drift)
    return later.firstBad <= event.end;
  return event.firstBad == later.firstBad && event.lastGood == later.lastGood;
}

std::vector<Event> slotbench::findEvents(const History &history) {
  std::vector<Event> singles;
  for (const Series &series : history.series)
    for (const Shift &shift : series.shifts)
      singles.push_back(eventOf(history, series, shift));
  auto order = [](const Event &event) {
    return std::tie(event.state, event.kind, event.acceptance, event.firstBad,
                    event.lastGood);
  };
  std::ranges::stable_sort(singles, {}, order);

  std::vector<Event> events;
  for (Event &single : singles) {
    if (events.empty() || !belongTogether(events.back(), single)) {
      events.push_back(std::move(single));
      continue;
    }
    events.back().members.push_back(single.members.front());
    events.back().end = std::max(events.back().end, single.end);
  }
  std::ranges::stable_sort(events, {}, &Event::firstBad);
  return events;
}

Expected<std::vector<Event>> slotbench::findStanding(const History &history,
                                                     StringRef commit) {
  std::vector<Event> events = findEvents(history);
  erase_if(events,
           [](auto &each) { return each.state != Event::State::Standing; });
  if (commit.empty())
    return events;

  std::set<std::string> choices, matches;
  for (const Event &event : events) {
    choices.insert(event.firstBad->shortCommit());
    if (event.firstBad->commit.starts_with(commit))
      matches.insert(event.firstBad->commit);
  }
  // If `commit` is a full name, ignore longer names of which it is a prefix.
  if (any_of(history.runs,
             [&](const HistoryRun &run) { return run.commit == commit; }))
    std::erase_if(matches, [&](StringRef match) { return match != commit; });
  if (matches.size() != 1)
    return fail("'{0}' names {1} commit at which a regression stands; {2}",
                commit, matches.empty() ? "no" : "more than one",
                choices.empty() ? "none stands"
                                : "the choices are: " + join(choices, ", "));
  erase_if(events, [&](auto &each) {
    return !matches.contains(each.firstBad->commit);
  });
  return events;
}

Acceptance slotbench::acceptanceOf(const Event &event, const History &history,
                                   StringRef reason) {
  Acceptance acceptance{
      event.firstBad->commit, reason.str(), event.firstBad->number,
      std::ranges::max(history.runs, {}, &HistoryRun::number).number};
  for (auto [series, shift] : event.members)
    acceptance.changes[series->id()] = {shift->before, shift->after};
  return acceptance;
}
