// Where the cost of a cell goes: to which passes, to which functions of the
// input, and to which functions of the compiler.

#ifndef SLOTBENCH_ANALYSIS_BREAKDOWN_H
#define SLOTBENCH_ANALYSIS_BREAKDOWN_H

#include "bench/analysis/Curves.h"

namespace slotbench {

/// The passes of one variant on one workload, as cells and curves in which each
/// pass stands for a variant. They are in the order of the pipeline.
class PassCurves {
  Results results;

public:
  /// `ofVariant` has the variant's cells, by size.
  explicit PassCurves(llvm::ArrayRef<CellSummary> ofVariant);
  PassCurves(const PassCurves &) = delete;

  /// Whether `metric` was recorded by pass.
  bool has(Metric metric) const;

  const std::vector<CellSummary> cells;
  const std::vector<Curve> curves;
};

/// The most costly first. Empty if none were recorded.
std::vector<IrFunctionCost> irFunctionsOf(const CellSummary &cell);

/// The k in time ~ ops^k, over the larger half of `functions`: in the smallest
/// ones, a fixed cost hides the growth. Nothing if their sizes are too alike.
std::optional<double> fitTimeToOps(llvm::ArrayRef<IrFunctionCost> functions);

struct HotFunction {
  llvm::StringRef name;
  uint64_t instructions = 0;
};

/// The compiler's functions, the most instructions first.
std::vector<HotFunction> hotFunctionsOf(const CellSummary &cell);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_BREAKDOWN_H
