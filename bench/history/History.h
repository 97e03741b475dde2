// A history as data: its runs, and a series for each figure of each cell.

#ifndef SLOTBENCH_HISTORY_HISTORY_H
#define SLOTBENCH_HISTORY_HISTORY_H

#include "bench/history/Store.h"

namespace slotbench {

/// A lasting change in a series. Its places are indices of the series' points.
struct Shift {
  enum class Kind : uint8_t {
    Step,  ///< From one point to the next.
    Drift, ///< Over many points, none of which is a step.
  };
  Kind kind = Kind::Step;
  size_t first = 0; ///< The first point that moved. Never the series' first.
  size_t last = 0;  ///< The point at which it reached `after`.
  double before = 0;
  double after = 0;
  /// The standard error of log(after / before); zero for an exact series.
  double error = 0;
  /// A rise after which the series came back to within its threshold.
  bool undone = false;

  bool isRise() const { return after > before; }
};

/// One figure of one cell, in the runs that measured it the same way.
struct Series {
  enum class Kind : uint8_t {
    Value,   ///< Of `metric`.
    Failure, ///< 1 where the cell crashed or was wrong, and otherwise 0.
    Limit,   ///< 1 where it ran out of time or memory, and otherwise 0.
  };
  CellKey cell;
  Kind kind = Kind::Value;
  Metric metric = Metric::Time;
  /// A hash of the machine, toolchain, method and input that its points share.
  uint64_t conditions = 0;
  /// The fraction that a change must pass, as the newest run has it.
  double threshold = 0;
  Status lastFailure = Status::Ok;

  std::vector<size_t> runs; ///< Indices into `History::runs`, ascending.
  std::vector<double> values;
  std::vector<Shift> shifts; ///< In order. Filled by `detectShifts`.

  bool isNoisy() const {
    return kind == Kind::Value && infoOf(metric).kind == MetricKind::Noisy;
  }
  /// Whether going from `from` to `to` is a rise that passes the threshold.
  bool rises(double from, double to) const {
    return to > from * (1 + threshold);
  }
  /// Names the series for as long as the store lasts.
  std::string id() const;
};

struct HistoryRun {
  uint64_t number = 0;
  std::string commit;
  std::string date;
  /// What is new in its machine, toolchain or inputs, and so starts new series.
  std::string novelty;

  /// The commit, or the first 10 digits of a Git hash.
  std::string shortCommit() const;
};

struct History {
  Store store;
  std::vector<HistoryRun> runs;
  std::vector<Series> series;
  std::vector<Acceptance> acceptances;
};

/// Reads every run, and detects the shifts. A store with no runs is an error.
llvm::Expected<History> loadHistory(llvm::StringRef folder);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORY_H
