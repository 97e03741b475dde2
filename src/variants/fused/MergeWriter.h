// Turns a batch's merges into block arguments and results of region ops. Each
// terminator is written once and each region op rebuilt once, with only the
// merges whose values something still uses.

#ifndef SLOTBENCH_VARIANTS_FUSED_MERGEWRITER_H
#define SLOTBENCH_VARIANTS_FUSED_MERGEWRITER_H

#include "src/promote/AccessRewriter.h"
#include "src/variants/fused/Batch.h"
#include "src/variants/fused/FlatBody.h"

namespace slotbench {

class MergeWriter {
public:
  MergeWriter(FlatBody &body, Batch &batch, AccessRewriter &rewriter,
              mlir::OpBuilder &builder)
      : body(body), batch(batch), rewriter(rewriter), builder(builder) {}

  /// `standIns` has for each merge an op whose result the reads of that merge
  /// were replaced with, or null. Those ops are erased. Returns the number of
  /// block arguments added.
  uint64_t write(llvm::ArrayRef<mlir::Operation *> standIns);

private:
  /// The live merges of one node, as a range of `grouped`.
  struct Group {
    uint32_t first = 0, size = 0;
    bool needsOperands = false;
  };

  void findLiveMerges(llvm::ArrayRef<mlir::Operation *> standIns);
  void groupByNode();
  llvm::ArrayRef<uint32_t> mergesAt(ssa::Node node) const {
    return llvm::ArrayRef(grouped).slice(groups[node].first, groups[node].size);
  }
  BatchSlot &slotOf(uint32_t merge) {
    return batch.slots[batch.mergeSlots[merge]];
  }
  ssa::Definition getOperand(uint32_t merge, uint32_t index) const {
    return batch.merges
        .operands[batch.merges.merges[merge].firstOperand + index];
  }
  mlir::Value getOperandValue(uint32_t merge, uint32_t index);
  mlir::Value addArgument(mlir::Block *block, uint32_t merge);
  void createValues();
  void rebuild(RegionOp &regionOp);
  void feedTargets(ssa::Node channel, mlir::Operation *op);
  void writeTerminator(ssa::Node node);

  FlatBody &body;
  Batch &batch;
  AccessRewriter &rewriter;
  mlir::OpBuilder &builder;

  /// By merge.
  ssa::Buffer<bool> isLive;
  ssa::Buffer<mlir::Value> values;
  /// By node, and all empty between calls, so that a small round is cheap.
  ssa::Buffer<Group> groups;
  ssa::Buffer<uint32_t> grouped, counts;
  ssa::Buffer<ssa::Node> mergeNodes, sources;
  ssa::Buffer<mlir::Value> operands;
  /// Each with its merge.
  ssa::Buffer<std::pair<mlir::BlockArgument, uint32_t>> arguments;
  /// The old op and the new.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Operation *>> rebuilt;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_MERGEWRITER_H
