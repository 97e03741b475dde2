// Plans and renames one slot after another.

#include "src/variants/classic/Engine.h"
#include "src/variants/classic/SlotRenamer.h"

using namespace mlir;
using namespace slotbench;

bool Engine::promoteOneSlot(PromotableAllocationOpInterface &allocator) {
  for (MemorySlot slot : allocator.getPromotableSlots()) {
    SlotPlan plan({slot, allocator});
    if (planSlot(plan, checker, analyses, design.promotesThroughRegions))
      continue;
    allocator =
        renameSlot(plan, analyses, rewriter, design.replacesBlocks, stats);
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
