// Splits an allocation into smaller ones, its pieces, through MLIR's
// destructuring interfaces. It first checks that each user of the slot can be
// pointed at a piece or be removed.

#include "src/fused/Destructure.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace slotbench;
using Allocator = DestructurableAllocationOpInterface;

namespace {

class SlotDestructurer {
public:
  SlotDestructurer(DestructurableMemorySlot &slot, const DataLayout &layout)
      : slot(slot), layout(layout) {}

  bool analyze();
  void rewrite(Allocator allocator, Editor &editor,
               SmallVectorImpl<Allocator> &worklist);

private:
  bool canRemove(OpOperand &first);

  DestructurableMemorySlot &slot;
  const DataLayout &layout;
  SmallPtrSet<Attribute, 8> usedIndices;
  llvm::SmallSetVector<Operation *, 8> accessors;
  /// The ops that must drop their uses of the slot, with those uses. An op
  /// comes after the ops whose results it uses.
  llvm::MapVector<Operation *, SmallPtrSet<OpOperand *, 2>> removable;
};

} // namespace

bool SlotDestructurer::canRemove(OpOperand &first) {
  SmallVector<OpOperand *> uses = {&first};
  while (!uses.empty()) {
    OpOperand *use = uses.pop_back_val();
    auto user = dyn_cast<PromotableOpInterface>(use->getOwner());
    if (!user)
      return false;
    SmallPtrSet<OpOperand *, 2> &blocking = removable[user];
    if (blocking.insert(use).second &&
        !user.canUsesBeRemoved(blocking, uses, layout))
      return false;
  }
  return true;
}

bool SlotDestructurer::analyze() {
  // Pieces, and views of them, whose accesses must stay within their bounds.
  SmallVector<MemorySlot> pieces;
  for (OpOperand &use : slot.ptr.getUses()) {
    auto accessor = dyn_cast<DestructurableAccessorOpInterface>(use.getOwner());
    if (accessor && accessor.canRewire(slot, usedIndices, pieces, layout))
      accessors.insert(accessor);
    else if (!canRemove(use))
      return false;
  }
  DenseSet<Value> checked;
  while (!pieces.empty()) {
    MemorySlot piece = pieces.pop_back_val();
    if (!checked.insert(piece.ptr).second)
      continue;
    for (OpOperand &use : piece.ptr.getUses()) {
      auto access = dyn_cast<SafeMemorySlotAccessOpInterface>(use.getOwner());
      if (!(access &&
            succeeded(access.ensureOnlySafeAccesses(piece, pieces, layout))) &&
          !canRemove(use))
        return false;
    }
  }
  return true;
}

void SlotDestructurer::rewrite(Allocator allocator, Editor &editor,
                               SmallVectorImpl<Allocator> &worklist) {
  OpBuilder &builder = editor.builder;
  builder.setInsertionPointToStart(slot.ptr.getParentBlock());
  DenseMap<Attribute, MemorySlot> pieces =
      allocator.destructure(slot, usedIndices, builder, worklist);

  llvm::SmallSetVector<Operation *, 8> removed;
  auto note = [&](Operation *op, DeletionKind kind) {
    if (kind == DeletionKind::Delete)
      removed.insert(op);
    else
      editor.notifyModified(op);
  };
  for (auto &[op, uses] : llvm::reverse(removable)) {
    builder.setInsertionPointAfter(op);
    note(op, cast<PromotableOpInterface>(op).removeBlockingUses(uses, builder));
  }
  for (Operation *op : accessors) {
    builder.setInsertionPointAfter(op);
    note(op, cast<DestructurableAccessorOpInterface>(op).rewire(
                 slot, pieces, builder, layout));
  }
  for (Operation *op : removed) {
    op->dropAllUses();
    editor.erase(op);
  }

  editor.notifyErased(allocator);
  builder.setInsertionPoint(allocator);
  if (std::optional<Allocator> rest =
          allocator.handleDestructuringComplete(slot, builder))
    worklist.push_back(*rest);
}

bool slotbench::destructureForeign(ArrayRef<Operation *> allocators,
                                   Editor &editor, Dialects &dialects) {
  SmallVector<Allocator> worklist;
  for (Operation *op : allocators)
    if (dialects.classOf(op).isForeignAllocator && isa<Allocator>(op))
      worklist.push_back(cast<Allocator>(op));

  DataLayouts layouts;
  bool hasSplit = false;
  while (!worklist.empty()) {
    Allocator allocator = worklist.pop_back_val();
    for (DestructurableMemorySlot &slot : allocator.getDestructurableSlots()) {
      SlotDestructurer destructurer(slot, layouts.getAt(allocator));
      if (!destructurer.analyze())
        continue;
      destructurer.rewrite(allocator, editor, worklist);
      hasSplit = true;
      break;
    }
  }
  return hasSplit;
}
