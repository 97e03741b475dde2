// Creates the merges that the analysis placed. A merge joins a slot's values as
// a phi does, and becomes a block argument or a result of a region op. Each
// terminator is written once and each region op rebuilt once, with only the
// merges whose values something still uses.

#ifndef SLOTBENCH_FUSED_MERGEWRITER_H
#define SLOTBENCH_FUSED_MERGEWRITER_H

#include "src/fused/FlatBody.h"
#include "src/memory/AccessRewriter.h"

namespace slotbench {

class MergeWriter {
public:
  MergeWriter(FlatBody &body, BodyPlan &plan, AccessRewriter &accesses,
              Editor &editor, Dialects &dialects)
      : body(body), plan(plan), accesses(accesses), editor(editor),
        dialects(dialects) {}

  /// Writes the merges, and returns the number of block arguments added. For
  /// each merge, `placeholders` has the op whose result stands for it so far,
  /// or null. Those ops are replaced and erased.
  uint64_t write(llvm::ArrayRef<mlir::Operation *> placeholders);

  /// Returns each new block argument that needs a debug record or a call to its
  /// allocator's interface, with the index of its slot.
  llvm::ArrayRef<std::pair<mlir::BlockArgument, uint32_t>>
  getArgumentsToAnnounce() const {
    return toAnnounce;
  }

private:
  /// The used merges of one node of the flow graph, as a range of `grouped`,
  /// and whether the node's terminator must pass values to merges.
  struct NodeMerges {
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
  void writeTerminators();

  FlatBody &body;
  BodyPlan &plan;
  AccessRewriter &accesses;
  Editor &editor;
  Dialects &dialects;

  /// For each merge, whether its value is used, and that value once it exists.
  ssa::Buffer<bool> isLive;
  ssa::Buffer<mlir::Value> values;
  /// The merges of each node of the flow graph.
  ssa::Buffer<NodeMerges> groups;
  ssa::Buffer<uint32_t> grouped, counts;
  ssa::Buffer<ssa::Node> mergeNodes, sources;
  ssa::Buffer<mlir::Value> operands;
  llvm::SmallVector<std::pair<mlir::BlockArgument, uint32_t>, 0> toAnnounce;
  uint64_t numArguments = 0;
  /// Each region op that was replaced, with its replacement.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Operation *>> rebuilt;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_MERGEWRITER_H
