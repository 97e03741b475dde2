// Carries out the plan that the analysis made: removes the accesses in one
// pass, creates the block arguments and region results (the merges), and erases
// the allocations. It cannot fail.

#ifndef SLOTBENCH_FUSED_PLANREWRITER_H
#define SLOTBENCH_FUSED_PLANREWRITER_H

#include "slotbench/Promote.h"
#include "src/fused/HookedRegions.h"
#include "src/fused/MergeWriter.h"

namespace slotbench {

class PlanRewriter {
public:
  PlanRewriter(FlatBody &body, BodyPlan &plan, HookedRegions &hookedRegions,
               Editor &editor, Dialects &dialects)
      : body(body), plan(plan), hookedRegions(hookedRegions), editor(editor),
        dialects(dialects), accesses(editor, dialects),
        writer(body, plan, accesses, editor, dialects) {}

  /// Returns whether the plan changed anything.
  bool rewrite(PromotionStats &stats);

private:
  void rewriteNode(ssa::Node node, bool isReachable);
  void replacePieceLoad(mlir::Operation *load, const Slot &slot,
                        Content content);
  void rewriteLoad(const Access &load, const Slot &slot);
  void describe(const Slot &slot, mlir::Value value);
  Content getContent(uint32_t read);
  mlir::Value getValue(uint32_t read);

  void rewriteHooked(const Transfer::Side &target, bool isReachable);
  void rewriteTransfer(const Transfer &transfer, bool isReachable);
  void announceArguments();
  uint64_t removeAllocations();

  FlatBody &body;
  BodyPlan &plan;
  HookedRegions &hookedRegions;
  Editor &editor;
  Dialects &dialects;
  AccessRewriter accesses;
  MergeWriter writer;
  /// For each merge, an op whose result stands for the merge until the merge is
  /// created. Null until a read needs one.
  ssa::Buffer<mlir::Operation *> placeholders;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PLANREWRITER_H
