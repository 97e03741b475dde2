// Carries out the plan for one slot: walks every op of the slot's region in
// dominance order, with the value that the slot holds. That walk is why these
// variants cost slots x ops.

#ifndef SLOTBENCH_BASELINES_SLOTRENAMER_H
#define SLOTBENCH_BASELINES_SLOTRENAMER_H

#include "slotbench/Promote.h"
#include "src/baselines/SlotPlan.h"

namespace slotbench {

/// Promotes the slot. Afterwards the plan's allocator is the op that holds the
/// old allocator's other slots, or null. With `replaceBlocks`, `analyses` are
/// stale.
void renameSlot(SlotPlan &plan, RegionAnalyses &analyses, Editor &editor,
                Dialects &dialects, bool replaceBlocks, PromotionStats &stats);

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_SLOTRENAMER_H
