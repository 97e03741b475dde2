// `fused` promotes all the slots of a function at once, through its CFG and its
// regions. `fused-sroa` is the same, and also splits allocations (Splitter.h).
//
// The files of this folder use these terms:
//
// - A *body* is an isolated region, such as a function's, with all the regions
//   inside it.
// - A *node* is a block, or the part of a block between two ops that have
//   regions (FlatBody.h).
// - A *site* is an op that may access memory.
// - A *slot* is what becomes one SSA variable: an allocation, or a piece of
//   one.
// - A *direct* slot is an allocation that is only loaded and stored whole, by
//   its own address and in one type. Most slots are, and they need little
//   analysis.
// - A *candidate* is any other allocation, until it is known to stay. Its uses
//   are found by following its address (memory/Resolver.h).
// - A *transfer* is a site that accesses a candidate other than by a plain load
//   or store of one piece. It may be a copy, a fill or a conversion.
// - The *home* of a slot is the node in which it is allocated.
// - A *merge* is a value that depends on which edge was taken. It becomes a
//   block argument, or a result of a region op.
// - A *placeholder* is an op whose result stands for a merge until that exists.
// - A *sweep* is one scan, plan and rewrite of a body.
//
// One sweep, on this function:
//
//   entry: x = alloca; p = alloca     then: q = load p     join: r = load x
//          store 1, x; store x, p           store 2, q           return r
//          branch to then or join           branch to join
//
//  1. The scan (FlatBody.h) makes three nodes, and lists five sites.
//  2. The planner (Planner.h) finds that `p` is direct, and that `store x, p`
//     reaches `load p` (SlotPlacer.h). `x` is a candidate, as its address is
//     stored. That address arrives at `q` (AddressTracker.h), so `store 2, q`
//     writes `x`. Two writes reach `load x`, so a merge is placed at `join`
//     (ssa/MergePlacer.h). No IR has changed yet.
//  3. One pass in dominance order erases the accesses (PlanRewriter.h). Only
//     `load x` stays for now, as the placeholder of the merge.
//  4. `join` gains an argument, which replaces the placeholder. The branches
//     pass it 1 and 2 (MergeWriter.h), and the allocas are erased.

#include "src/fused/BodyPromoter.h"
#include "src/variants/Variants.h"

#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace slotbench;

/// Promotes `bodies`, and all the isolated regions within them.
static void promoteAll(BodyPromoter &promoter, SmallVector<Region *> bodies) {
  for (size_t next = 0; next < bodies.size(); ++next)
    promoter.promote(*bodies[next], bodies);
}

static PromotionStats promoteSerially(Operation *root, bool maySplit,
                                      OpBuilder::Listener *listener) {
  auto promoter =
      std::make_unique<BodyPromoter>(root->getContext(), maySplit, listener);
  promoteAll(*promoter, SmallVector<Region *>(
                            llvm::make_pointer_range(root->getRegions())));
  return promoter->stats;
}

static PromotionStats promoteInParallel(Operation *root, bool maySplit) {
  MLIRContext *context = root->getContext();
  if (!context->isMultithreadingEnabled())
    return promoteSerially(root, maySplit, nullptr);
  auto withPromoter = [&](function_ref<void(BodyPromoter &)> work) {
    BatchedFree batchedFree;
    auto promoter = std::make_unique<BodyPromoter>(context, maySplit, nullptr,
                                                   &batchedFree);
    work(*promoter);
    return promoter->stats;
  };

  // The regions of `root` may use the same outer values, and so the same use
  // lists, so one thread promotes them. The isolated bodies within them share
  // nothing. If there is just one, such as an inner module, this thread
  // promotes it too, to reach the many bodies that it may hold.
  SmallVector<Region *> bodies;
  PromotionStats total = withPromoter([&](BodyPromoter &promoter) {
    for (Region &region : root->getRegions())
      promoter.promote(region, bodies);
    while (bodies.size() == 1)
      promoter.promote(*bodies.pop_back_val(), bodies);
  });

  // Each thread promotes one body after another, so that it reuses its buffers.
  SmallVector<PromotionStats> shares(
      std::min<size_t>(context->getNumThreads(), bodies.size()));
  std::atomic<size_t> next = 0;
  parallelForEach(context, shares, [&](PromotionStats &share) {
    share = withPromoter([&](BodyPromoter &promoter) {
      for (size_t index = next++; index < bodies.size(); index = next++)
        promoteAll(promoter, {bodies[index]});
    });
  });
  for (const PromotionStats &share : shares) {
    total.slotsPromoted += share.slotsPromoted;
    total.argumentsAdded += share.argumentsAdded;
  }
  return total;
}

PromotionStats slotbench::promoteSlots(Operation *root) {
  return promoteSlots(root, nullptr);
}

PromotionStats slotbench::promoteSlots(Operation *root,
                                       OpBuilder::Listener *listener) {
  return promoteSerially(root, /*maySplit=*/false, listener);
}

PromotionStats slotbench::promoteSlotsInParallel(Operation *root) {
  return promoteInParallel(root, /*maySplit=*/false);
}

PromotionStats slotbench::splitAndPromoteSlots(Operation *root) {
  return splitAndPromoteSlots(root, nullptr);
}

PromotionStats slotbench::splitAndPromoteSlots(Operation *root,
                                               OpBuilder::Listener *listener) {
  return promoteSerially(root, /*maySplit=*/true, listener);
}

PromotionStats slotbench::splitAndPromoteSlotsInParallel(Operation *root) {
  return promoteInParallel(root, /*maySplit=*/true);
}
