// The two sides of each cell, and whether their figures may be compared.

#ifndef SLOTBENCH_ANALYSIS_CELLPAIRS_H
#define SLOTBENCH_ANALYSIS_CELLPAIRS_H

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
  /// How many more slots the new side left. Both must be ok.
  double extraSlotsLeft() const;
  /// The thresholds that were set for this cell's workload.
  Thresholds::Set thresholdsIn(const Thresholds &thresholds) const;
};

/// Matches the cells of two runs, in the order of `before`.
std::vector<CellPair> pairRuns(llvm::ArrayRef<CellSummary> before,
                               llvm::ArrayRef<CellSummary> after);
/// Matches the cells of the variant `baseLabel` with those of the only other.
std::vector<CellPair> pairVariants(llvm::ArrayRef<CellSummary> cells,
                                   llvm::StringRef baseLabel);

/// Splits pairs into those of one workload and variant, by size.
std::vector<llvm::ArrayRef<CellPair>>
splitCurves(llvm::ArrayRef<CellPair> pairs);

enum class Obstacle : uint8_t { None, Input, Method, Toolchain, Machine };

/// What keeps a metric of two ok cells from being compared.
Obstacle findObstacle(const CellPair &pair, Metric metric);
/// "the machine differs (cpus: 2 against 4)", and what to do about it.
std::string describeObstacle(const CellPair &pair, Obstacle obstacle);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CELLPAIRS_H
