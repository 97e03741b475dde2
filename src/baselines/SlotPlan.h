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
  /// Whether an op reads or writes the slot. `use` is null for a region op,
  /// which stands for the accesses inside it.
  struct Access {
    bool reads = false, writes = false;
    const Use *use = nullptr;
  };

  Allocation allocation;
  llvm::DenseMap<mlir::Operation *, Access> accesses;
  llvm::SmallPtrSet<mlir::Block *, 8> mergeBlocks;
};

/// The helpers that decide whether a slot can be promoted. The engine keeps
/// them from one slot to the next.
struct SlotCheckers {
  Dialects dialects;
  Resolver resolver{dialects};
  MergeChecker merges{dialects};
};

/// Fills in `plan`, whose allocation has just been reset. Fails if the slot
/// cannot be promoted.
mlir::LogicalResult planSlot(SlotPlan &plan, SlotCheckers &checkers,
                             RegionAnalyses &analyses, bool throughRegions);

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_SLOTPLAN_H
