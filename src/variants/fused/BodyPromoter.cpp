// The pass that removes a batch's accesses, and the rounds around it.

#include "src/variants/fused/BodyPromoter.h"
#include "src/variants/fused/Prefetch.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace slotbench;

void BodyPromoter::rewriteLoad(Operation *load, ssa::Definition reaching,
                               BatchSlot &slot) {
  if (reaching.isUndefined())
    rewriter.replaceLoad(load, rewriter.getDefault(slot));
  else if (!reaching.isMerge())
    rewriter.replaceLoad(load, batch.getWritten(reaching));
  else if (Operation *standIn = standIns[reaching.index()])
    rewriter.replaceLoad(load, standIn->getResult(0));
  else
    standIns[reaching.index()] = load;
}

Value BodyPromoter::rewriteHooked(const Access &access, BatchSlot &slot) {
  HookedUser &user = slot.hooks->users[access.user];
  Value reaching;
  if (access.reaching.isMerge()) {
    Operation *&standIn = standIns[access.reaching.index()];
    if (!standIn) {
      builder.setInsertionPoint(user.op);
      standIn = UnrealizedConversionCastOp::create(builder, user.op->getLoc(),
                                                   slot.elemType, ValueRange());
    }
    reaching = standIn->getResult(0);
  } else if (!access.reaching.isUndefined()) {
    reaching = batch.getWritten(access.reaching);
  }

  Value written = rewriter.rewriteHooked(slot, user, reaching,
                                         access.position != ssa::kNone);
  for (Operation *helper : rewriter.getHelpers())
    if (isa<PromotableMemOpInterface>(helper))
      index.recordHelper(helper, user.op);
  return written;
}

void BodyPromoter::rewrite(Access &access, BatchSlot &slot) {
  auto *op = cast<Operation *>(access.subject);
  queue.notifyRewritten(op);
  if (access.kind == DirectKind::Load)
    rewriteLoad(op, access.reaching, slot);
  else if (access.kind == DirectKind::Store && access.position != ssa::kNone)
    access.subject = rewriter.takeStore(slot, op);
  else if (access.kind == DirectKind::None)
    access.subject = rewriteHooked(access, slot);
  else
    rewriter.erase(op);
}

void BodyPromoter::complete(BatchSlot &slot) {
  AllocatorQueue::Entry &entry = queue[slot.queueId];
  if (slot.isRefused) {
    ++entry.nextSlot;
  } else {
    entry.allocator = rewriter.complete(slot);
    entry.nextSlot = 0;
    ++stats.slotsPromoted;
  }
  if (entry.allocator)
    queue.retry(slot.queueId);
}

void BodyPromoter::promoteBatch() {
  auto hooked = llvm::make_filter_range(batch.slots, [](const BatchSlot &slot) {
    return slot.hooks && !slot.isRefused;
  });
  for (BatchSlot &slot : hooked)
    rewriter.begin(slot);

  standIns.assign(batch.mergeSlots.size(), nullptr);
  constexpr size_t lookAhead = 8;
  size_t toPrefetch =
      outgrowsCache(batch.accesses.size()) ? batch.accesses.size() : 0;
  for (auto [at, access] : llvm::enumerate(batch.accesses)) {
    if (at + lookAhead < toPrefetch)
      prefetchAccess(cast<Operation *>(batch.accesses[at + lookAhead].subject));
    if (BatchSlot &slot = batch.slots[access.slot]; !slot.isRefused)
      rewrite(access, slot);
  }
  for (BatchSlot &slot : hooked)
    rewriter.removeOtherUsers(slot);

  if (!standIns.empty())
    stats.argumentsAdded += writer.write(standIns);
  for (BatchSlot &slot : batch.slots)
    complete(slot);
}

void BodyPromoter::promote(Region &region, SmallVectorImpl<Region *> &bodies) {
  body.scan(region, bodies);
  if (body.allocators.empty())
    return;
  queue.reset(body.allocators);
  index.clear();
  ArrayRef<AllocatorQueue::Id> allocators = queue.takeQueued();
  for (bool isFirstRound = true; !allocators.empty(); isFirstRound = false) {
    planner.plan(allocators, isFirstRound);
    promoteBatch();
    allocators = queue.takeQueued();
  }
}
