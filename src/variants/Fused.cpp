// `fused`: promotes all the slots of a function at once, through its CFG and
// its regions, at a cost of about the size of the input plus the output.
//
//  1. One scan makes a flat graph of the function and lists its memory ops
//     (fused/FlatBody.h).
//  2. Each slot's uses are checked. Loads are forwarded within blocks, and for
//     the rest merges are placed (fused/BatchPlanner.h, ssa/MergePlacer.h).
//  3. One pass in dominance order removes the accesses (this file). Merges do
//     not exist yet, so the first load of each stands in for it.
//  4. The merges that are still used are written (fused/MergeWriter.h).
//
// Steps 2 to 4 repeat for the slots that a round has freed, at a cost that
// depends on those slots alone (fused/AllocatorQueue.h).

#include "src/variants/Variants.h"
#include "src/variants/fused/BatchPlanner.h"
#include "src/variants/fused/MergeWriter.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace slotbench;

namespace {

/// Keeps its buffers from one body to the next.
class FusedPromoter {
public:
  explicit FusedPromoter(MLIRContext *context)
      : builder(context), rewriter(builder), planner(body, index, queue, batch),
        writer(body, batch, rewriter, builder) {}

  PromotionStats run(Operation *root);

private:
  void promoteBatch();
  void rewrite(Access &access, BatchSlot &slot);
  void rewriteLoad(Operation *load, ssa::Definition reaching, BatchSlot &slot);
  Value rewriteHooked(const Access &access, BatchSlot &slot);
  void complete(BatchSlot &slot);

  IRRewriter builder;
  AccessRewriter rewriter;
  FlatBody body;
  SiteIndex index;
  AllocatorQueue queue;
  Batch batch;
  BatchPlanner planner;
  MergeWriter writer;
  /// By merge.
  ssa::Buffer<Operation *> standIns;
  PromotionStats stats;
};

} // namespace

void FusedPromoter::rewriteLoad(Operation *load, ssa::Definition reaching,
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

Value FusedPromoter::rewriteHooked(const Access &access, BatchSlot &slot) {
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

void FusedPromoter::rewrite(Access &access, BatchSlot &slot) {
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

void FusedPromoter::complete(BatchSlot &slot) {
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

static constexpr size_t kLookAhead = 8;

/// Fetches a load or store with its result and operands, and its neighbours'
/// links, which lie around it.
static void prefetch(Operation *op) {
  for (int offset : {-64, 0, 64, 128, 192, 256})
    __builtin_prefetch(reinterpret_cast<char *>(op) + offset, /*write=*/1);
}

void FusedPromoter::promoteBatch() {
  auto hooked = llvm::make_filter_range(batch.slots, [](const BatchSlot &slot) {
    return slot.hooks && !slot.isRefused;
  });
  for (BatchSlot &slot : hooked)
    rewriter.begin(slot);

  standIns.assign(batch.mergeSlots.size(), nullptr);
  for (auto [at, access] : llvm::enumerate(batch.accesses)) {
    // A large function has left the cache since the scan.
    if (at + kLookAhead < batch.accesses.size())
      prefetch(cast<Operation *>(batch.accesses[at + kLookAhead].subject));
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

PromotionStats FusedPromoter::run(Operation *root) {
  SmallVector<Region *> bodies(llvm::make_pointer_range(root->getRegions()));
  for (size_t next = 0; next < bodies.size(); ++next) {
    body.scan(*bodies[next], bodies);
    queue.reset(body.allocators);
    index.clear();
    ArrayRef<AllocatorQueue::Id> allocators = queue.takeQueued();
    for (bool isFirstRound = true; !allocators.empty(); isFirstRound = false) {
      planner.plan(allocators, isFirstRound);
      promoteBatch();
      allocators = queue.takeQueued();
    }
  }
  return stats;
}

PromotionStats slotbench::promoteSlots(Operation *root) {
  // Too large for the stack of a worker thread, with its buffers in place.
  return std::make_unique<FusedPromoter>(root->getContext())->run(root);
}
