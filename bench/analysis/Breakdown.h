// Breaks down the cost of a cell (one workload, size and variant) by pass, by
// function of the input, and by function of the compiler.

#ifndef SLOTBENCH_ANALYSIS_BREAKDOWN_H
#define SLOTBENCH_ANALYSIS_BREAKDOWN_H

#include "bench/analysis/Curves.h"

namespace slotbench {

/// The costs by pass of one variant on one workload. Each pass gets cells and a
/// curve of its own, with its name in the `variant` field, in pipeline order.
class PassCurves {
  Results results;

public:
  explicit PassCurves(llvm::ArrayRef<CellSummary> ofVariant);
  PassCurves(const PassCurves &) = delete;

  bool has(Metric metric) const;

  const std::vector<CellSummary> cells;
  const std::vector<Curve> curves;
};

/// Returns the pass whose cost in `metric` grew most from `before` to `after`,
/// or "" if none grew or the cells have no costs by pass.
std::string findSlowerPass(const CellSummary &before, const CellSummary &after,
                           Metric metric);

/// Returns the timed functions of the cell's input, the slowest first.
std::vector<IrFunctionCost> irFunctionsOf(const CellSummary &cell);

/// Returns the k in time ~ ops^k, or nothing if the functions are too alike in
/// size. A fixed cost hides growth in small functions, so the fit uses the
/// larger half, and more only if that half is too few or too alike.
std::optional<double> fitTimeToOps(llvm::ArrayRef<IrFunctionCost> functions);

struct HotFunction {
  llvm::StringRef name;
  uint64_t instructions = 0;
};

/// Returns the compiler's profiled functions, most instructions first.
std::vector<HotFunction> hotFunctionsOf(const CellSummary &cell);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_BREAKDOWN_H
