// The analysis of one slot, as in Cytron et al. (1991): its accesses, then its
// liveness, then the iterated dominance frontier of its writes. It changes no
// IR.

#ifndef SLOTBENCH_BASELINES_SLOTPLAN_H
#define SLOTBENCH_BASELINES_SLOTPLAN_H

#include "src/baselines/RegionAnalyses.h"
#include "src/memory/Branches.h"
#include "src/memory/Resolver.h"

namespace slotbench {

struct SlotPlan {
  /// How an op bears on the slot: by a use or, without one, by the accesses in
  /// its regions.
  struct Access {
    bool reads = false, writes = false;
    const Use *use = nullptr;
  };

  Allocation allocation;
  llvm::DenseMap<mlir::Operation *, Access> accesses;
  llvm::SmallPtrSet<mlir::Block *, 8> mergeBlocks;
};

/// What the engine keeps from one slot to the next.
struct SlotCheckers {
  Dialects dialects;
  Resolver resolver{dialects};
  MergeChecker merges{dialects};
};

/// Completes `plan`, whose allocation has just been reset, unless the slot must
/// stay.
mlir::LogicalResult planSlot(SlotPlan &plan, SlotCheckers &checkers,
                             RegionAnalyses &analyses, bool throughRegions);

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_SLOTPLAN_H
