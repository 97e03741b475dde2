// The slots that one round promotes together, with their accesses and merges.

#ifndef SLOTBENCH_VARIANTS_FUSED_BATCH_H
#define SLOTBENCH_VARIANTS_FUSED_BATCH_H

#include "src/promote/DirectUse.h"
#include "src/promote/Slot.h"
#include "src/ssa/MergePlacer.h"
#include "src/variants/fused/AllocatorQueue.h"

namespace slotbench {

struct BatchSlot : Slot {
  AllocatorQueue::Id queueId;
  /// The first node of the block that defines its address, and how deeply
  /// nested that is.
  ssa::Node home;
  uint32_t depth;
  /// While accesses are collected: the last node to define the slot, and what
  /// it has left there.
  ssa::Position definedAt = ssa::kNone;
  ssa::Definition current = ssa::Definition::undefined();
  /// Lists of accesses, from the last backwards: the writes, and the reads that
  /// no write in their node precedes.
  uint32_t lastWrite = ssa::kNone, lastExposedRead = ssa::kNone;
  /// Set when it turns out to have to stay after all.
  bool isRefused = false;
};

struct Access {
  /// The op and, once a write has been rewritten, its value. That is what a
  /// `Definition::write` with this access's index stands for.
  llvm::PointerUnion<mlir::Operation *, mlir::Value> subject;
  uint32_t slot;
  /// kNone in unreachable code.
  ssa::Position position;
  /// Its index among the hooked users of the slot, if its kind is `None`.
  uint32_t user : 29;
  DirectKind kind : 3;
  ssa::Definition reaching = ssa::Definition::undefined();
  uint32_t previousWrite = ssa::kNone, previousExposedRead = ssa::kNone;

  /// What this write, which has the given index, leaves in the slot.
  ssa::Definition getWritten(uint32_t index) const {
    return kind == DirectKind::LifetimeStart ? ssa::Definition::undefined()
                                             : ssa::Definition::write(index);
  }
};

struct Batch {
  llvm::SmallVector<BatchSlot, 32> slots;
  /// Each comes after those that dominate it.
  ssa::Buffer<Access> accesses;
  ssa::MergeTable merges;
  /// The slot of each merge.
  ssa::Buffer<uint32_t> mergeSlots;

  /// The value of a write that has been rewritten.
  mlir::Value getWritten(ssa::Definition write) const {
    return llvm::cast<mlir::Value>(accesses[write.index()].subject);
  }
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_BATCH_H
