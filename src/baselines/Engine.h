// Promotes one slot at a time, for the five variants that are modelled on past
// versions of MLIR's mem2reg. They differ only in their `Design`, and in
// whether a plain loop or a rewrite pattern calls the engine.

#ifndef SLOTBENCH_BASELINES_ENGINE_H
#define SLOTBENCH_BASELINES_ENGINE_H

#include "slotbench/Promote.h"
#include "src/baselines/SlotPlan.h"
#include "src/baselines/Walk.h"

namespace slotbench {

struct Design {
  /// Whether a block that gains an argument is replaced by a new block. The
  /// dominator tree and the block order must then be computed again for each
  /// slot.
  bool replacesBlocks = false;
  bool promotesThroughRegions = false;
};

/// Promotes slots one at a time. It keeps dominators and block order from slot
/// to slot, unless its design replaces blocks.
class Engine {
public:
  Engine(Design design, mlir::RewriterBase &rewriter, PromotionStats &stats)
      : design(design), rewriter(rewriter), stats(stats) {}

  /// Tries each allocator once, and leaves in the list those that still have
  /// slots. Returns whether any slot was promoted.
  bool promoteOnce(Allocators &allocators);

private:
  /// Promotes the first slot of `allocator` that can be promoted. On success,
  /// sets `allocator` to the op that now allocates its other slots, or to null.
  bool promoteOneSlot(mlir::PromotableAllocationOpInterface &allocator);

  Design design;
  mlir::RewriterBase &rewriter;
  PromotionStats &stats;
  SlotCheckers checkers;
  RegionAnalyses analyses;
};

/// Tries all allocators inside `root`, again and again until none is promoted.
PromotionStats promoteInPasses(mlir::Operation *root, Design design);

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_ENGINE_H
