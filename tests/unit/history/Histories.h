// Histories made in memory, with real noise and planted changes.

#ifndef SLOTBENCH_TESTS_UNIT_HISTORY_HISTORIES_H
#define SLOTBENCH_TESTS_UNIT_HISTORY_HISTORIES_H

#include "bench/history/Detection.h"
#include "bench/history/Events.h"

#include <numeric>

namespace slotbench::histories {

/// A history of `runs` runs, whose commits are "c0", "c1" and so on.
inline History makeHistory(size_t runs) {
  History history{Store("store")};
  for (size_t run = 0; run < runs; ++run)
    history.runs.push_back({run + 1, "c" + std::to_string(run)});
  return history;
}

/// Adds a series of a new cell, with a value for every run.
inline Series &addSeries(History &history, Metric metric,
                         std::vector<double> values) {
  Series series{.cell = {"w", "v", history.series.size() + 1},
                .metric = metric,
                .threshold = infoOf(metric).defaultThresholdPercent / 100,
                .runs = std::vector<size_t>(values.size()),
                .values = std::move(values)};
  std::iota(series.runs.begin(), series.runs.end(), 0);
  return history.series.emplace_back(std::move(series));
}

inline void plantStep(Series &series, size_t at, double factor) {
  for (double &value : llvm::drop_begin(series.values, at))
    value *= factor;
}

inline std::vector<Event> eventsOf(History &history) {
  detectShifts(history.series);
  return findEvents(history);
}

inline std::vector<Event> standingOf(History &history) {
  detectShifts(history.series);
  return llvm::cantFail(findStanding(history, ""));
}

} // namespace slotbench::histories

#endif // SLOTBENCH_TESTS_UNIT_HISTORY_HISTORIES_H
