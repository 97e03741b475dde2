// Promotion through region ops that have no model of ours, but implement the
// region interface of MLIR 23.
//
// That interface takes one slot at a time, and does not say how control flows.
// So the op is planned as accesses: it reads the slot, writes it at the entry
// of each region, reads it at the end of each block, and writes it after the
// op. Placeholders stand for the written values until all else is rewritten.

#ifndef SLOTBENCH_FUSED_HOOKEDREGIONS_H
#define SLOTBENCH_FUSED_HOOKEDREGIONS_H

#include "src/fused/FlatBody.h"

namespace slotbench {

class HookedRegions {
public:
  HookedRegions(FlatBody &body, Plan &plan) : body(body), plan(plan) {}

  void reset() { crossings.clear(); }

  /// Adds the accesses of the hooked ops that hold accesses of a slot.
  Refusal addAccesses(uint32_t slotIndex);

  /// Call it before any access is rewritten.
  void createPlaceholders(Editor &editor);

  /// Call it after all accesses are rewritten. `getValue` builds what a read
  /// sees at the insertion point.
  void holdValues(Editor &editor,
                  llvm::function_ref<mlir::Value(uint32_t)> getValue);

  /// Call it once the merges are written.
  void callHooks(Editor &editor);

private:
  /// One of those accesses, and the op that stands in for or holds its value.
  struct Point {
    uint32_t access;
    mlir::Block *block;
    mlir::Operation *op = nullptr;
  };
  /// One slot in one op. The op may be replaced, but its blocks last.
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
  Plan &plan;
  std::vector<Crossing> crossings;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_HOOKEDREGIONS_H
