// Promotes one slot after another: it plans each, and then rewrites its
// accesses.

#include "src/baselines/Engine.h"
#include "src/baselines/SlotRenamer.h"

using namespace mlir;
using namespace slotbench;

bool Engine::promoteOneSlot(PromotableAllocationOpInterface &allocator) {
  for (MemorySlot slot : getSlots(allocator, checkers.dialects)) {
    SlotPlan plan;
    plan.allocation.reset(allocator, slot);
    if (failed(
            planSlot(plan, checkers, analyses, design.promotesThroughRegions)))
      continue;
    Editor editor(rewriter.getContext(), rewriter.getListener());
    renameSlot(plan, analyses, editor, checkers.dialects, design.replacesBlocks,
               stats);
    allocator = cast_if_present<PromotableAllocationOpInterface>(
        plan.allocation.allocator);
    if (design.replacesBlocks)
      analyses.forgetAll();
    return true;
  }
  return false;
}

bool Engine::promoteOnce(Allocators &allocators) {
  bool promoted = false;
  for (PromotableAllocationOpInterface &allocator : allocators)
    while (allocator && promoteOneSlot(allocator))
      promoted = true;
  llvm::erase_if(allocators, [](Operation *allocator) { return !allocator; });
  return promoted;
}

PromotionStats slotbench::promoteInPasses(Operation *root, Design design) {
  PromotionStats stats;
  IRRewriter rewriter(root->getContext());
  Engine engine(design, rewriter, stats);
  Allocators allocators = collectAllocators(root);
  while (engine.promoteOnce(allocators)) {
  }
  return stats;
}
