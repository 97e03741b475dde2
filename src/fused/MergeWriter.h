// Turns a plan's merges into block arguments and results of region ops. Each
// terminator is written once and each region op rebuilt once, with only the
// merges whose values something still uses.

#ifndef SLOTBENCH_FUSED_MERGEWRITER_H
#define SLOTBENCH_FUSED_MERGEWRITER_H

#include "src/fused/FlatBody.h"
#include "src/memory/AccessRewriter.h"

namespace slotbench {

class MergeWriter {
public:
  MergeWriter(FlatBody &body, Plan &plan, AccessRewriter &accesses,
              Editor &editor, Dialects &dialects)
      : body(body), plan(plan), accesses(accesses), editor(editor),
        dialects(dialects) {}

  /// `placeholders` has for each merge an op whose result the reads of that
  /// merge were replaced with, or null. Those ops are erased. Returns the
  /// number of block arguments added.
  uint64_t write(llvm::ArrayRef<mlir::Operation *> placeholders);

  /// The new arguments that debug records or hooks must learn of, with their
  /// slots.
  llvm::ArrayRef<std::pair<mlir::BlockArgument, uint32_t>>
  getArgumentsToAnnounce() const {
    return toAnnounce;
  }

private:
  /// The live merges of one node, as a range of `grouped`.
  struct Group {
    uint32_t first = 0, size = 0;
    bool needsOperands = false;
  };

  void findLiveMerges(llvm::ArrayRef<mlir::Operation *> placeholders);
  void groupByNode();
  llvm::ArrayRef<uint32_t> mergesAt(ssa::Node node) const {
    return llvm::ArrayRef(grouped).slice(groups[node].first, groups[node].size);
  }
  Slot &slotOf(uint32_t merge) { return plan.slots[plan.mergeSlots[merge]]; }
  ssa::Definition getOperand(uint32_t merge, uint32_t index) const {
    return plan.merges.operands[plan.merges.merges[merge].firstOperand + index];
  }
  mlir::Value getUndefined(const Slot &slot);
  mlir::Value getOperandValue(uint32_t merge, uint32_t index);
  mlir::Value addArgument(mlir::Block *block, uint32_t merge);
  void createValues();
  void rebuild(RegionOp &regionOp);
  void feedTargets(ssa::Node channel, mlir::Operation *op);
  void writeTerminator(ssa::Node node);

  FlatBody &body;
  Plan &plan;
  AccessRewriter &accesses;
  Editor &editor;
  Dialects &dialects;

  /// By merge.
  ssa::Buffer<bool> isLive;
  ssa::Buffer<mlir::Value> values;
  /// By node.
  ssa::Buffer<Group> groups;
  ssa::Buffer<uint32_t> grouped, counts;
  ssa::Buffer<ssa::Node> mergeNodes, sources;
  ssa::Buffer<mlir::Value> operands;
  llvm::SmallVector<std::pair<mlir::BlockArgument, uint32_t>, 0> toAnnounce;
  uint64_t numArguments = 0;
  /// The old op and the new.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Operation *>> rebuilt;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_MERGEWRITER_H
