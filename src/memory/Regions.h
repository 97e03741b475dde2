// Checks whether slots can be promoted through an op with regions, and replaces
// such an op by one that also carries their values. All our promoters share it.

#ifndef SLOTBENCH_MEMORY_REGIONS_H
#define SLOTBENCH_MEMORY_REGIONS_H

#include "slotbench/RegionModel.h"

#include "mlir/IR/PatternMatch.h"

namespace slotbench {

constexpr const char *kCannotReadInside =
    "it is accessed inside this op, which cannot pass it values";
constexpr const char *kCannotWriteInside =
    "it is written inside this op, which cannot yield its value";

/// Returns whether `op` can be replaced by one with more results during
/// promotion.
bool canRebuild(mlir::Operation *op);

/// Returns whether a slot from outside the op of `region` can be promoted if it
/// is read in `region` and, with `hasStores`, also written there.
bool canPromoteThrough(mlir::Region &region, bool hasStores);

/// Calls the `RegionChannelInterface` of `op` to build, just before `op`, a
/// like op that also passes the values of `slots`. Returns the new op.
mlir::Operation *widenRegionOp(mlir::Operation *op,
                               llvm::ArrayRef<ChannelSlots> slots,
                               mlir::OpBuilder &builder);

/// Replaces the results of `old` with the first results of `wider`, and erases
/// `old`.
void retireRegionOp(mlir::Operation *old, mlir::Operation *wider,
                    mlir::RewriterBase &rewriter);

/// Appends `values` to the operands of `op`.
inline void appendOperands(mlir::Operation *op, mlir::ValueRange values) {
  op->insertOperands(op->getNumOperands(), values);
}

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_REGIONS_H
