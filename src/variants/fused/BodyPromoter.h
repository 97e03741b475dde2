// Promotes the slots of one isolated region, round by round.

#ifndef SLOTBENCH_VARIANTS_FUSED_BODYPROMOTER_H
#define SLOTBENCH_VARIANTS_FUSED_BODYPROMOTER_H

#include "slotbench/Promote.h"
#include "src/variants/fused/BatchPlanner.h"
#include "src/variants/fused/MergeWriter.h"

namespace slotbench {

/// Keeps its buffers from one body to the next. With those in place, it is too
/// large for the stack of a worker thread.
class BodyPromoter {
public:
  explicit BodyPromoter(mlir::MLIRContext *context, OpBin *bin = nullptr)
      : builder(context), rewriter(builder, bin),
        planner(body, index, queue, batch),
        writer(body, batch, rewriter, builder) {}

  /// Adds the isolated regions within `region` to `bodies`, untouched.
  void promote(mlir::Region &region,
               llvm::SmallVectorImpl<mlir::Region *> &bodies);

  /// Of all bodies so far.
  PromotionStats stats;

private:
  void promoteBatch();
  void rewrite(Access &access, BatchSlot &slot);
  void rewriteLoad(mlir::Operation *load, ssa::Definition reaching,
                   BatchSlot &slot);
  mlir::Value rewriteHooked(const Access &access, BatchSlot &slot);
  void complete(BatchSlot &slot);

  mlir::IRRewriter builder;
  AccessRewriter rewriter;
  FlatBody body;
  SiteIndex index;
  AllocatorQueue queue;
  Batch batch;
  BatchPlanner planner;
  MergeWriter writer;
  /// By merge.
  ssa::Buffer<mlir::Operation *> standIns;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_BODYPROMOTER_H
