// Finds the definition that reaches each read of one slot, and the merges that
// it needs. It changes no IR.

#ifndef SLOTBENCH_FUSED_SLOTPLACER_H
#define SLOTBENCH_FUSED_SLOTPLACER_H

#include "src/fused/HookedRegions.h"
#include "src/memory/Branches.h"

namespace slotbench {

class SlotPlacer {
public:
  SlotPlacer(FlatBody &body, Plan &plan, HookedRegions &hookedRegions,
             Dialects &dialects)
      : body(body), plan(plan), hookedRegions(hookedRegions),
        mergeChecker(dialects), placer(body.graph, body.spans) {}

  /// Call it for each new body.
  void reset();

  /// Adds no merge if it refuses.
  Refusal place(uint32_t slotIndex);

  /// Sets `feedsMerge` of the writes that the merges of a slot take.
  void markMergedWrites(uint32_t slotIndex);

private:
  Refusal checkRegions(uint32_t slotIndex);
  void forwardWithinNodes(const Slot &slot);
  Refusal checkMerges(uint32_t firstMerge, mlir::Type type);

  FlatBody &body;
  Plan &plan;
  HookedRegions &hookedRegions;
  MergeChecker mergeChecker;
  ssa::MergePlacer placer;
  ssa::Buffer<ssa::MergePlacer::Write> writes;
  ssa::Buffer<ssa::MergePlacer::Read> reads;
  /// The reads that no write in their node precedes, as accesses.
  ssa::Buffer<uint32_t> exposed;
  /// By node, the last type that its edges were found to carry.
  ssa::Buffer<mlir::Type> mergeTypes;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_SLOTPLACER_H
