// The analysis of one slot, as in Cytron et al. (1991): its accesses, then its
// liveness, then the iterated dominance frontier of its writes. It changes no
// IR.

#ifndef SLOTBENCH_VARIANTS_CLASSIC_SLOTPLAN_H
#define SLOTBENCH_VARIANTS_CLASSIC_SLOTPLAN_H

#include "src/promote/DirectUse.h"
#include "src/promote/Legality.h"
#include "src/variants/classic/RegionAnalyses.h"

namespace slotbench {

struct SlotPlan {
  /// How an op bears on the slot: by a direct use, by its hooks or, with
  /// neither, by the accesses in its regions.
  struct Access {
    bool reads = false, writes = false;
    DirectKind kind = DirectKind::None;
    HookedUser *user = nullptr;

    bool isRegionOp() const { return kind == DirectKind::None && !user; }
  };

  explicit SlotPlan(Slot slot) : slot(std::move(slot)) {}

  Slot slot;
  llvm::DenseMap<mlir::Operation *, Access> accesses;
  llvm::SmallVector<mlir::Operation *> markers;
  llvm::SmallPtrSet<mlir::Block *, 8> mergeBlocks;
};

/// Completes `plan`, of which the slot is set, unless the slot must stay.
Refusal planSlot(SlotPlan &plan, UseChecker &checker, RegionAnalyses &analyses,
                 bool throughRegions);

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_CLASSIC_SLOTPLAN_H
