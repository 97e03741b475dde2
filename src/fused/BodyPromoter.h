// Promotes the slots of one isolated region, such as a function body. It scans
// the region, plans which slots to promote, and rewrites the IR (see
// Fused.cpp).

#ifndef SLOTBENCH_FUSED_BODYPROMOTER_H
#define SLOTBENCH_FUSED_BODYPROMOTER_H

#include "src/fused/PlanRewriter.h"
#include "src/fused/Planner.h"

namespace slotbench {

/// A `BodyPromoter` keeps its buffers from one region to the next. They make
/// the object large, so create it on the heap and not on the stack of a worker
/// thread.
class BodyPromoter {
public:
  BodyPromoter(mlir::MLIRContext *context, bool maySplit,
               mlir::OpBuilder::Listener *listener = nullptr,
               BatchedFree *batchedFree = nullptr);

  /// Promotes the slots of `region`. The isolated regions within it are not
  /// changed, but added to `bodies`.
  void promote(mlir::Region &region,
               llvm::SmallVectorImpl<mlir::Region *> &bodies);

  /// Plans as `promote` does, but changes nothing. Calls `visit` with the
  /// allocator of each slot, and the reason why that slot is still in the IR.
  void explain(mlir::Region &region,
               llvm::SmallVectorImpl<mlir::Region *> &bodies,
               llvm::function_ref<void(mlir::Operation *, Refusal)> visit);

  /// The totals over all calls of `promote`.
  PromotionStats stats;

private:
  bool prepareNextSweep(bool hasChanged);

  bool maySplit;
  Dialects dialects;
  Editor editor;
  BodyPlan plan;
  FlatBody body;
  HookedRegions hookedRegions;
  Planner planner;
  PlanRewriter rewriter;
  llvm::SmallVector<mlir::Operation *> toRetry;
  Allocation retried;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_BODYPROMOTER_H
