// `fused` promotes all the slots of a function at once, through its CFG and its
// regions. `fused-sroa` is the same, and also splits allocations (Splitter.h).
//
// Terms:
//   body        An isolated region, such as a function's, with all inside it.
//   node        A block, or its stretch between region ops (FlatBody.h).
//   site        An op that may access memory.
//   slot        What becomes one SSA variable: an allocation, or a piece of
//   one. direct slot An allocation that is only loaded and stored whole, by its
//   own
//               address and in its own type. Most are, and they take a short
//               way.
//   candidate   Any other allocation, until it is known to stay. Its uses are
//               found by following its address (memory/Resolver.h).
//   transfer    A site that accesses a candidate.
//   home        The node in which a slot is allocated.
//   merge       A value that depends on the edge taken: a future block
//   argument,
//               or result of a region op.
//   placeholder An op whose result stands for a merge until that exists.
//   sweep       One scan, plan and rewrite of a body.
//
// A sweep, on this function:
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
//  3. One pass in dominance order erases the accesses (PlanRewriter.h). `load
//  x`
//     stays for now, as the placeholder of the merge.
//  4. `join` gains an argument, which replaces the placeholder, and the
//  branches
//     pass 1 and 2 (MergeWriter.h). The allocas are erased.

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

  // The regions of `root` may share values from above, and so their use lists.
  // The bodies in them share nothing. A lone one, such as an inner module, is
  // opened too, as it may hold many.
  SmallVector<Region *> bodies;
  PromotionStats total = withPromoter([&](BodyPromoter &promoter) {
    for (Region &region : root->getRegions())
      promoter.promote(region, bodies);
    while (bodies.size() == 1)
      promoter.promote(*bodies.pop_back_val(), bodies);
  });

  // A thread takes one body after another, so that its buffers are used again.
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
