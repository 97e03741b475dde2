// A history as data: its runs, and a series for each figure of each cell.

#ifndef SLOTBENCH_HISTORY_HISTORY_H
#define SLOTBENCH_HISTORY_HISTORY_H

#include "bench/analysis/Growth.h"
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
  /// The standard error of log(after / before), or of the difference between
  /// two exponents. Zero for an exact series.
  double error = 0;
  /// A rise after which the series came back to within its threshold.
  bool undone = false;

  bool isRise() const { return after > before; }
};

/// One figure of one cell, in the runs that measured it the same way.
struct Series {
  enum class Kind : uint8_t {
    Value,    ///< Of `metric`.
    Failure,  ///< 1 where the cell crashed or was wrong, and otherwise 0.
    Limit,    ///< 1 where it ran out of time or memory, and otherwise 0.
    Exponent, ///< Of `metric`, over a curve. The size in `cell` is 0.
  };
  CellKey cell;
  Kind kind = Kind::Value;
  Metric metric = Metric::Time;
  /// A hash of what its points share, such as the machine and the input.
  uint64_t conditions = 0;
  /// The fraction that a change must pass, as the newest run has it. For an
  /// exponent, a difference.
  double threshold = 0;
  /// A change must also pass this, in the units of `values`.
  double leastChange = 0;
  Status lastFailure = Status::Ok;

  std::vector<size_t> runs; ///< Indices into `History::runs`, ascending.
  std::vector<double> values;
  std::vector<Shift> shifts; ///< In order. Filled by `detectShifts`.
  Recipe recipe;             ///< As the newest run has it.
  /// For a time, that of the reference job at each point, or 0 if it has none.
  std::vector<double> referenceTimes;
  /// For an exponent, the costs at each point.
  std::vector<CostCurve> curves;

  bool isStatus() const { return kind == Kind::Failure || kind == Kind::Limit; }
  bool isNoisy() const {
    return !isStatus() && infoOf(metric).kind == MetricKind::Noisy;
  }
  /// Whether going from `from` to `to` is a rise that passes `share` of the
  /// threshold.
  bool rises(double from, double to, double share = 1) const;
  /// The name of its cell, or of its curve.
  std::string subject() const;
  /// "SUBJECT FIGURE CONDITIONS", for acceptances to record.
  std::string id() const;
};

struct HistoryRun {
  uint64_t number = 0; ///< In the order added.
  std::string commit;
  std::string date;
  /// What is new in its machine, toolchain or inputs, and so starts new series.
  std::string novelty;
  bool dirty = false;
  bool hasGoodCell = false;
  std::string path; ///< Of its results file in the store.

  /// The commit, or the first 10 digits of a Git hash.
  std::string shortCommit() const;
};

struct History {
  Store store;
  std::vector<HistoryRun> runs; ///< In the order of their commits.
  std::vector<Series> series;
  std::vector<Acceptance> acceptances;
  Context newest; ///< That of the last run.
};

/// Reads every run, and detects the shifts. A store with no runs is an error.
llvm::Expected<History> loadHistory(llvm::StringRef folder);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_HISTORY_H
