// Emits a remark for each slot that is still in memory. The reasons come from
// running the analysis of the promoter `fused` without its rewrite.

#include "slotbench/Promote.h"
#include "src/fused/BodyPromoter.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace slotbench;

/// Returns the reason why a slot stays in memory, if it is used by `op` and
/// neither src/dialects/ nor MLIR's interfaces describe that use.
static const char *describeUnknownUse(Operation *op) {
  if (isa<CallOpInterface>(op) || op->hasTrait<OpTrait::IsTerminator>())
    return "its address escapes to this op";
  if (auto effects = dyn_cast<MemoryEffectOpInterface>(op);
      effects && (effects.hasEffect<MemoryEffects::Read>() ||
                  effects.hasEffect<MemoryEffects::Write>()))
    return "this op accesses memory in a way that cannot be promoted";
  return "this op needs its address";
}

/// Emits a remark at the location of the op that keeps the slot. It does not
/// call the op's own `emitRemark`, which prints the op, and so costs as much as
/// printing its whole function.
static void report(Operation *allocator, Refusal refusal) {
  InFlightDiagnostic diagnostic =
      emitRemark(refusal.blocker->getLoc())
      << "slot stays: "
      << (refusal.reason ? refusal.reason
                         : describeUnknownUse(refusal.blocker));
  if (refusal.blocker != allocator)
    diagnostic.attachNote(allocator->getLoc()) << "the slot is allocated here";
}

static void explain(Operation *root, bool maySplit) {
  auto promoter = std::make_unique<BodyPromoter>(root->getContext(), maySplit);
  SmallVector<Region *> bodies(llvm::make_pointer_range(root->getRegions()));
  for (size_t next = 0; next < bodies.size(); ++next)
    promoter->explain(*bodies[next], bodies, report);
}

void slotbench::explainRemainingSlots(Operation *root) {
  explain(root, /*maySplit=*/false);
}

void slotbench::explainRemainingAggregates(Operation *root) {
  explain(root, /*maySplit=*/true);
}
