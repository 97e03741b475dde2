// The two sides of each cell, and whether their figures may be compared.

#ifndef SLOTBENCH_ANALYSIS_CELLPAIRS_H
#define SLOTBENCH_ANALYSIS_CELLPAIRS_H

#include "bench/analysis/Identity.h"
#include "bench/analysis/Summary.h"

namespace slotbench {

/// At most one side is null.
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
  /// The work of the side that splits slots, if one does and both sides have
  /// counted bytes. Otherwise that of the base.
  Work work() const;

  /// `value`, a figure of `side`, as the gate judges it: RSS is net of the
  /// empty run if both sides have one.
  double judged(const CellSummary &side, Metric metric, double value) const;
  /// The same for the median of `side`.
  std::optional<double> judged(const CellSummary &side, Metric metric) const;

  /// The thresholds that were set for this cell's workload.
  Thresholds::Set thresholdsIn(const Thresholds &thresholds) const;
};

/// Matches the cells of two runs, in the order of `before`. Each cell of either
/// run is in exactly one pair.
std::vector<CellPair> pairRuns(llvm::ArrayRef<CellSummary> before,
                               llvm::ArrayRef<CellSummary> after);
/// Matches the cells of the variant `baseLabel` with those of the only other.
std::vector<CellPair> pairVariants(llvm::ArrayRef<CellSummary> cells,
                                   llvm::StringRef baseLabel);

/// The first difference that keeps a metric of two ok cells from being
/// compared.
std::optional<Condition> findObstacle(const CellPair &pair, Metric metric);
/// "the machine differs (cpus: 2 against 4)", and what to do about it.
std::string describeObstacle(const CellPair &pair, Condition obstacle);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CELLPAIRS_H
