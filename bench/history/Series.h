// The data of a history: its runs, a series of values for each metric of each
// cell (one workload, size and variant), and the shifts (lasting changes) in
// each series. A curve is the cells of one workload and variant over all sizes.

#ifndef SLOTBENCH_HISTORY_SERIES_H
#define SLOTBENCH_HISTORY_SERIES_H

#include "bench/analysis/Growth.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

/// A lasting change in a series. `first` and `last` index the series' points.
struct Shift {
  enum class Kind : uint8_t {
    Step,  ///< From one point to the next.
    Drift, ///< Over many points, none of which is a step.
  };
  Kind kind = Kind::Step;
  size_t first = 0; ///< The first point that moved; never 0.
  size_t last = 0;  ///< The point at which it reached `after`.
  double before = 0;
  double after = 0;
  /// The standard error of log(after / before), or of the difference between
  /// two exponents. Zero for an exact series.
  double error = 0;
  /// Set for a rise after which the series came back to within its threshold.
  bool undone = false;

  bool isRise() const { return after > before; }
};

/// One quantity of one cell, over the runs that measured it the same way.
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
  /// The fraction by which a value must change to count, from the newest run's
  /// thresholds. For an exponent, it is a difference.
  double threshold = 0;
  /// A change must also pass this, in the units of `values`.
  double leastChange = 0;
  Status lastFailure = Status::Ok;

  std::vector<size_t> runs; ///< Indices into `History::runs`, ascending.
  std::vector<double> values;
  std::vector<Shift> shifts; ///< In order. Filled by `detectShifts`.
  Recipe recipe;             ///< From the newest run.
  /// For a time: at each point, the time of the fixed job that tracks the
  /// machine's speed, or 0 if that job was not timed.
  std::vector<double> referenceTimes;
  /// For an exponent, the costs at each point.
  std::vector<CostCurve> curves;

  bool isStatus() const { return kind == Kind::Failure || kind == Kind::Limit; }
  Aspect aspect() const {
    if (isStatus())
      return Aspect::Status;
    return kind == Kind::Exponent ? Aspect::Exponent : Aspect::Value;
  }
  bool isNoisy() const {
    return !isStatus() && infoOf(metric).kind == MetricKind::Noisy;
  }
  /// Whether going from `from` to `to` is a rise that passes `share` of the
  /// threshold.
  bool rises(double from, double to, double share = 1) const;
  std::string subject() const;
  /// Returns "SUBJECT FIGURE CONDITIONS", the name used by `history accept`.
  std::string id() const;
};

struct HistoryRun {
  uint64_t number = 0; ///< Runs are numbered in the order added.
  std::string commit;
  std::string date;
  /// Says what changed in the machine, toolchain or inputs, if that started new
  /// series at this run.
  std::string newConditions;
  bool dirty = false;
  bool hasGoodCell = false;
  std::string path; ///< The run's results file in the history's folder.

  /// The commit, or the first 10 digits of a Git hash.
  std::string shortCommit() const;
};

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SERIES_H
