// The slot-at-a-time promoter behind the five variants that follow MLIR's
// history. They differ only in their `Design` and in what drives the engine.

#ifndef SLOTBENCH_BASELINES_ENGINE_H
#define SLOTBENCH_BASELINES_ENGINE_H

#include "slotbench/Promote.h"
#include "src/baselines/SlotPlan.h"
#include "src/baselines/Walk.h"

namespace slotbench {

struct Design {
  /// A block that gains an argument is replaced, so dominators and block order
  /// last for one slot only.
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
  /// On success, replaces `allocator` with the op that holds its other slots.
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
