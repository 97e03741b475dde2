// Carries out the plan for one slot: walks every op of the slot's region in
// dominance order, with the value that the slot holds. That walk is why these
// variants cost slots x ops.

#ifndef SLOTBENCH_VARIANTS_CLASSIC_SLOTRENAMER_H
#define SLOTBENCH_VARIANTS_CLASSIC_SLOTRENAMER_H

#include "slotbench/Promote.h"
#include "src/variants/classic/SlotPlan.h"

namespace slotbench {

/// Returns the allocator that holds the other slots, or null. With
/// `replaceBlocks`, `analyses` are stale afterwards.
mlir::PromotableAllocationOpInterface renameSlot(SlotPlan &plan,
                                                 RegionAnalyses &analyses,
                                                 mlir::RewriterBase &rewriter,
                                                 bool replaceBlocks,
                                                 PromotionStats &stats);

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_CLASSIC_SLOTRENAMER_H
