// `fused`: promotes all the slots of a function at once, through its CFG and
// its regions, at a cost of about the size of the input plus the output.
//
//  1. One scan makes a flat graph of the function and lists its memory ops
//     (fused/FlatBody.h).
//  2. Each slot's uses are checked. Loads are forwarded within blocks, and for
//     the rest merges are placed (fused/BatchPlanner.h, ssa/MergePlacer.h).
//  3. One pass in dominance order removes the accesses
//     (fused/BodyPromoter.h). Merges do not exist yet, so the first load of
//     each stands in for it.
//  4. The merges that are still used are written (fused/MergeWriter.h).
//
// Steps 2 to 4 repeat for the slots that a round has freed, at a cost that
// depends on those slots alone (fused/AllocatorQueue.h).

#include "src/variants/Variants.h"
#include "src/variants/fused/BodyPromoter.h"

#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace slotbench;

/// Promotes `bodies`, and all the isolated regions within them.
static void promoteAll(BodyPromoter &promoter, SmallVector<Region *> bodies) {
  for (size_t next = 0; next < bodies.size(); ++next)
    promoter.promote(*bodies[next], bodies);
}

/// Gives `work` a promoter that can run while other threads promote.
static PromotionStats
promoteBesideOthers(MLIRContext *context,
                    function_ref<void(BodyPromoter &)> work) {
  OpBin bin;
  auto promoter = std::make_unique<BodyPromoter>(context, &bin);
  work(*promoter);
  return promoter->stats;
}

PromotionStats slotbench::promoteSlots(Operation *root) {
  auto promoter = std::make_unique<BodyPromoter>(root->getContext());
  promoteAll(*promoter, SmallVector<Region *>(
                            llvm::make_pointer_range(root->getRegions())));
  return promoter->stats;
}

PromotionStats slotbench::promoteSlotsInParallel(Operation *root) {
  MLIRContext *context = root->getContext();
  if (!context->isMultithreadingEnabled())
    return promoteSlots(root);

  // The regions of `root` may share values from above, and so their use lists.
  // The bodies in them share nothing. A lone one, such as an inner module, is
  // opened too, as it may hold many.
  SmallVector<Region *> bodies;
  PromotionStats total =
      promoteBesideOthers(context, [&](BodyPromoter &promoter) {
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
    share = promoteBesideOthers(context, [&](BodyPromoter &promoter) {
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
