// The queue, and the lists of allocators that wait on an access.

#include "src/variants/fused/AllocatorQueue.h"

using namespace mlir;
using namespace slotbench;

void AllocatorQueue::reset(
    ArrayRef<PromotableAllocationOpInterface> allocators) {
  entries.clear();
  entries.reserve(allocators.size());
  for (PromotableAllocationOpInterface allocator : allocators)
    entries.push_back({allocator, 0, true});
  queued.clear();
  llvm::append_range(queued, llvm::seq<Id>(entries.size()));
  waiters.clear();
}

ArrayRef<AllocatorQueue::Id> AllocatorQueue::takeQueued() {
  taken.clear();
  for (Id id : queued) {
    entries[id].isQueued = false;
    if (entries[id].allocator)
      taken.push_back(id);
  }
  queued.clear();
  return taken;
}

void AllocatorQueue::retry(Id id) {
  if (!std::exchange(entries[id].isQueued, true))
    queued.push_back(id);
}

void AllocatorQueue::addWaiter(Operation *access, Id id) {
  if (waiters.empty())
    firstWaiters.reset(16);
  waiters.push_back({id, firstWaiters.lookup(access)});
  firstWaiters.set(access, waiters.size() - 1);
}

/// Only memory ops change their minds: one goes with the slot that it stores an
/// address to, and another accepts a length once a load has become a constant.
void AllocatorQueue::waitFor(Operation *blocker, Id id) {
  if (!isa<PromotableMemOpInterface>(blocker))
    return;
  addWaiter(blocker, id);
  for (Value operand : blocker->getOperands())
    if (operand.getType().isIntOrIndex())
      if (auto load = operand.getDefiningOp<PromotableMemOpInterface>())
        addWaiter(load, id);
}

void AllocatorQueue::wakeWaiters(Operation *access) {
  for (uint32_t at = firstWaiters.lookup(access); at != ssa::kNone;
       at = waiters[at].next) {
    entries[waiters[at].id].nextSlot = 0;
    retry(waiters[at].id);
  }
  firstWaiters.set(access, ssa::kNone);
}
