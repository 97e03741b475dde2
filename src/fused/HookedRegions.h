// Promotion through region ops that do not implement our
// `RegionChannelInterface`, but do implement the `PromotableRegionOpInterface`
// of MLIR 23.
//
// The methods of that interface (its hooks) take one slot at a time, and do not
// say how control flows. So the op is planned as a series of accesses: it reads
// the slot, writes it at the entry of each region, reads it at the end of each
// block, and writes it after the op. Placeholder ops stand for the written
// values until all else is rewritten.

#ifndef SLOTBENCH_FUSED_HOOKEDREGIONS_H
#define SLOTBENCH_FUSED_HOOKEDREGIONS_H

#include "src/fused/FlatBody.h"

namespace slotbench {

class HookedRegions {
public:
  HookedRegions(FlatBody &body, BodyPlan &plan) : body(body), plan(plan) {}

  void reset() { crossings.clear(); }

  /// For each region op of this kind that has accesses to the slot inside it,
  /// adds the op's own reads and writes of the slot to the plan.
  Refusal addAccesses(uint32_t slotIndex);

  /// Creates the placeholders of the written values. Call it before any access
  /// is rewritten.
  void createPlaceholders(Editor &editor);

  /// Creates ops that hold the values which the region ops read. Call it after
  /// all accesses are rewritten. `getValue` builds, at the insertion point, the
  /// value that a read sees.
  void holdValues(Editor &editor,
                  llvm::function_ref<mlir::Value(uint32_t)> getValue);

  /// Calls the hooks, so that each region op passes the values of its slots,
  /// and erases the temporary ops. Call it once the new block arguments exist.
  void callHooks(Editor &editor);

private:
  /// One read or write by a region op, and the temporary op that holds or
  /// stands for its value.
  struct Point {
    uint32_t access;
    mlir::Block *block;
    mlir::Operation *op = nullptr;
  };
  /// The accesses of one region op to one slot. The hooks may replace the op,
  /// but keep its blocks, so the op is found through a block.
  struct Crossing {
    uint32_t slot;
    bool hasStores;
    Point before, after;
    llvm::SmallVector<Point, 2> entries, blockEnds;

    mlir::Operation *getOp() const {
      return entries.front().block->getParentOp();
    }
  };

  mlir::MemorySlot getMemorySlot(uint32_t slotIndex) const;
  void callHooks(Editor &editor, Crossing &crossing);

  FlatBody &body;
  BodyPlan &plan;
  std::vector<Crossing> crossings;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_HOOKEDREGIONS_H
