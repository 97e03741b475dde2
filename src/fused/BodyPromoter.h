// Promotes the slots of one isolated region, sweep by sweep.

#ifndef SLOTBENCH_FUSED_BODYPROMOTER_H
#define SLOTBENCH_FUSED_BODYPROMOTER_H

#include "src/fused/PlanRewriter.h"
#include "src/fused/Planner.h"

namespace slotbench {

/// Keeps its buffers from one body to the next. With those in place, it is too
/// large for the stack of a worker thread.
class BodyPromoter {
public:
  BodyPromoter(mlir::MLIRContext *context, bool maySplit,
               mlir::OpBuilder::Listener *listener = nullptr,
               BatchedFree *batchedFree = nullptr);

  /// Adds the isolated regions within `region` to `bodies`, untouched.
  void promote(mlir::Region &region,
               llvm::SmallVectorImpl<mlir::Region *> &bodies);

  /// The same, but only plans. Calls `visit` with the allocator of each slot,
  /// and the reason why it is still there.
  void explain(mlir::Region &region,
               llvm::SmallVectorImpl<mlir::Region *> &bodies,
               llvm::function_ref<void(mlir::Operation *, Refusal)> visit);

  /// Of all bodies so far.
  PromotionStats stats;

private:
  bool prepareNextSweep(bool hasChanged);

  bool maySplit;
  Dialects dialects;
  Editor editor;
  Plan plan;
  FlatBody body;
  HookedRegions hookedRegions;
  Planner planner;
  PlanRewriter rewriter;
  llvm::SmallVector<mlir::Operation *> toRetry;
  Allocation retried;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_BODYPROMOTER_H
