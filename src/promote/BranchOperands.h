// Adds operands to all the edges of a branch at once.

#ifndef SLOTBENCH_PROMOTE_BRANCHOPERANDS_H
#define SLOTBENCH_PROMOTE_BRANCHOPERANDS_H

#include "mlir/IR/Operation.h"

namespace slotbench {

/// Appends the first `counts[0]` of `values` to the operands that `branch`
/// passes to its first successor, and so on.
void appendSuccessorOperands(mlir::Operation *branch,
                             llvm::ArrayRef<mlir::Value> values,
                             llvm::ArrayRef<uint32_t> counts);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_BRANCHOPERANDS_H
