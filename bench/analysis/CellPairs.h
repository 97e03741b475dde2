// Pairs the base and the new measurement of each cell (one workload, size and
// variant), and decides whether the two sides may be compared.

#ifndef SLOTBENCH_ANALYSIS_CELLPAIRS_H
#define SLOTBENCH_ANALYSIS_CELLPAIRS_H

#include "bench/analysis/Identity.h"
#include "bench/analysis/Summary.h"

namespace slotbench {

/// A cell's base side (`before`) and new side (`after`). One may be null.
struct CellPair {
  const CellSummary *before = nullptr;
  const CellSummary *after = nullptr;

  const CellSummary &latest() const { return after ? *after : *before; }
  bool bothOk() const { return before && after && before->ok() && after->ok(); }
  bool bothHave(Metric metric) const {
    return bothOk() && before->values[metric] && after->values[metric];
  }
  bool mixesMethods() const {
    return before->sample->method != after->sample->method;
  }
  /// Returns whether the pair's output is judged in slots or in bytes: in bytes
  /// if either variant splits slots and both sides counted bytes.
  Work work() const;

  /// Returns `value`, a measurement of `side`, in the form that is compared.
  /// Only RSS changes: the tool's RSS on an empty module is subtracted.
  double judged(const CellSummary &side, Metric metric, double value) const;
  /// Returns the median of `side`, with an empty module's RSS subtracted from a
  /// peak RSS.
  std::optional<double> judged(const CellSummary &side, Metric metric) const;

  Thresholds::Set thresholdsIn(const Thresholds &thresholds) const;
};

/// Matches the cells of two runs, in the order of `before`. Each cell of either
/// run is in exactly one pair.
std::vector<CellPair> pairRuns(llvm::ArrayRef<CellSummary> before,
                               llvm::ArrayRef<CellSummary> after);
/// Pairs up `cells`, which are of two variants. `baseLabel` names the base.
std::vector<CellPair> pairVariants(llvm::ArrayRef<CellSummary> cells,
                                   llvm::StringRef baseLabel);

/// Returns the first condition, such as the machine, in which the two sides
/// differ so that `metric` cannot be compared. Both sides must be ok.
std::optional<Condition> findMismatch(const CellPair &pair, Metric metric);
/// Returns text such as "the machine differs (cpus: 2 against 4)", with advice.
std::string describeMismatch(const CellPair &pair, Condition mismatch);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CELLPAIRS_H
