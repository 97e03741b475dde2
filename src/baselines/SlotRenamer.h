// Promotes one slot that has been analysed. It walks every op of the slot's
// region in dominance order, and tracks the value that the slot holds. That
// walk is why promoting one slot at a time costs slots times ops.

#ifndef SLOTBENCH_BASELINES_SLOTRENAMER_H
#define SLOTBENCH_BASELINES_SLOTRENAMER_H

#include "slotbench/Promote.h"
#include "src/baselines/SlotPlan.h"

namespace slotbench {

/// Promotes the slot. Afterwards `plan.allocation.allocator` is the op that
/// allocates the old allocator's other slots, or null. If `replaceBlocks` is
/// set, `analyses` are out of date afterwards.
void renameSlot(SlotPlan &plan, RegionAnalyses &analyses, Editor &editor,
                Dialects &dialects, bool replaceBlocks, PromotionStats &stats);

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_SLOTRENAMER_H
