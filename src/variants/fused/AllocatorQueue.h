// Which allocators each round tries. One that is refused is tried again only
// when the op that blocked it changes, so a chain of slots, each freed by the
// one before, costs one attempt a link and not one pass.

#ifndef SLOTBENCH_VARIANTS_FUSED_ALLOCATORQUEUE_H
#define SLOTBENCH_VARIANTS_FUSED_ALLOCATORQUEUE_H

#include "src/variants/fused/PointerMap.h"

#include "mlir/Interfaces/MemorySlotInterfaces.h"

namespace slotbench {

class AllocatorQueue {
public:
  using Id = uint32_t;
  struct Entry {
    /// Null once it has no slots left.
    mlir::PromotableAllocationOpInterface allocator;
    /// Its earlier slots have been refused.
    uint32_t nextSlot;
    bool isQueued;
  };

  void reset(llvm::ArrayRef<mlir::PromotableAllocationOpInterface> allocators);

  /// Empties the queue. The result lasts until the next call.
  llvm::ArrayRef<Id> takeQueued();

  Entry &operator[](Id id) { return entries[id]; }
  void retry(Id id);

  /// Queues `id` when a rewrite may have changed the mind of `blocker`.
  void waitFor(mlir::Operation *blocker, Id id);

  /// Call it for each access, before it is rewritten.
  void notifyRewritten(mlir::Operation *access) {
    if (!waiters.empty() && firstWaiters.lookup(access) != ssa::kNone)
      wakeWaiters(access);
  }

private:
  struct Waiter {
    Id id;
    uint32_t next;
  };

  void addWaiter(mlir::Operation *access, Id id);
  void wakeWaiters(mlir::Operation *access);

  ssa::Buffer<Entry> entries;
  ssa::Buffer<Id> queued, taken;
  ssa::Buffer<Waiter> waiters;
  /// By access. It is set up along with the first waiter.
  PointerMap firstWaiters;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_ALLOCATORQUEUE_H
