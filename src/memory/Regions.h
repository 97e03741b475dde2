// What all variants ask of a region op, and do to it.

#ifndef SLOTBENCH_MEMORY_REGIONS_H
#define SLOTBENCH_MEMORY_REGIONS_H

#include "slotbench/RegionModel.h"

#include "mlir/IR/PatternMatch.h"

namespace slotbench {

constexpr const char *kCannotReadInside =
    "it is accessed inside this op, which cannot pass it values";
constexpr const char *kCannotWriteInside =
    "it is written inside this op, which cannot yield its value";

/// Can `op` be replaced by one with more results, while slots are promoted?
bool canRebuild(mlir::Operation *op);

/// May a slot that is allocated outside the op of `region` be accessed in it?
bool canPromoteThrough(mlir::Region &region, bool hasStores);

/// Calls `widen` with `builder` placed before `op`, and returns the new op.
mlir::Operation *widenRegionOp(mlir::Operation *op,
                               llvm::ArrayRef<ChannelSlots> slots,
                               mlir::OpBuilder &builder);

/// Hands the uses of `old` to the first results of `wider`, and erases it.
void retireRegionOp(mlir::Operation *old, mlir::Operation *wider,
                    mlir::RewriterBase &rewriter);

/// Appends `values` to the operands of `op`.
inline void appendOperands(mlir::Operation *op, mlir::ValueRange values) {
  op->insertOperands(op->getNumOperands(), values);
}

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_REGIONS_H
