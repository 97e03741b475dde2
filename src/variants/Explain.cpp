// Says why each remaining slot stays, by planning it once more.

#include "slotbench/Promote.h"
#include "src/variants/classic/SlotPlan.h"
#include "src/variants/classic/Walk.h"

using namespace mlir;
using namespace slotbench;

/// MLIR would attach the op's text to each remark, and printing an op costs as
/// much as its whole function.
static void report(Refusal refusal, Operation *allocator) {
  InFlightDiagnostic diagnostic = emitRemark(refusal.blocker->getLoc())
                                  << "slot stays: " << refusal.reason;
  if (refusal.blocker != allocator)
    diagnostic.attachNote(allocator->getLoc()) << "the slot is allocated here";
}

static Refusal findReason(PromotableAllocationOpInterface allocator,
                          MemorySlot slot, UseChecker &checker,
                          RegionAnalyses &analyses) {
  // The reasons that hold for every variant come first.
  for (bool throughRegions : {true, false}) {
    SlotPlan plan({slot, allocator});
    Refusal refusal = planSlot(plan, checker, analyses, throughRegions);
    if (refusal && !throughRegions)
      refusal.reason = "this variant does not promote through this op";
    if (refusal)
      return refusal;
  }
  return {allocator,
          "this variant leaves it, though nothing prevents promotion"};
}

void slotbench::explainRemainingSlots(Operation *root) {
  UseChecker checker;
  RegionAnalyses analyses;
  for (PromotableAllocationOpInterface allocator : collectAllocators(root)) {
    SmallVector<MemorySlot> slots = allocator.getPromotableSlots();
    if (slots.empty())
      report({allocator, "its dialect does not offer it for promotion (an "
                         "llvm.alloca must be in an entry block, and a "
                         "memref.alloca must hold exactly one element)"},
             allocator);
    for (MemorySlot slot : slots)
      report(findReason(allocator, slot, checker, analyses), allocator);
  }
}
