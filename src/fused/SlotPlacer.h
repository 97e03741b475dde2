// Finds the write or merge that reaches each read of one slot, and the merges
// that the slot needs. It changes no IR. A merge is a block argument or region
// result that joins a slot's values, like a phi. A node is a block, or the part
// of one between two region ops.

#ifndef SLOTBENCH_FUSED_SLOTPLACER_H
#define SLOTBENCH_FUSED_SLOTPLACER_H

#include "src/fused/HookedRegions.h"
#include "src/memory/Branches.h"

namespace slotbench {

class SlotPlacer {
public:
  SlotPlacer(FlatBody &body, BodyPlan &plan, HookedRegions &hookedRegions,
             Dialects &dialects)
      : body(body), plan(plan), hookedRegions(hookedRegions),
        mergeChecker(dialects), placer(body.graph, body.spans) {}

  /// Call this before any other method, for each new function body.
  void reset();

  /// Sets `reaching` in the reads of a slot, and adds its merges to the plan.
  /// If the slot cannot be promoted, it returns the reason and adds no merge.
  Refusal place(uint32_t slotIndex);

  /// Sets `feedsMerge` in each write of the slot whose value is an operand of a
  /// merge.
  void markMergedWrites(uint32_t slotIndex);

private:
  Refusal checkRegions(uint32_t slotIndex);
  void forwardWithinNodes(const Slot &slot);
  Refusal checkMerges(uint32_t firstMerge, mlir::Type type);

  FlatBody &body;
  BodyPlan &plan;
  HookedRegions &hookedRegions;
  MergeChecker mergeChecker;
  ssa::MergePlacer placer;
  ssa::Buffer<ssa::MergePlacer::Write> writes;
  ssa::Buffer<ssa::MergePlacer::Read> reads;
  /// The indices of the slot's reads that no write in their own node precedes.
  ssa::Buffer<uint32_t> exposed;
  /// For each node, the last type that the branches to it were found able to
  /// pass.
  llvm::SmallVector<mlir::Type, 0> mergeTypes;
  /// For each type, whether every branch of the body is known to be able to
  /// pass it.
  llvm::SmallDenseMap<mlir::Type, bool, 8> carriedEverywhere;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_SLOTPLACER_H
