// Promotes the slots of a region in sweeps. A sweep scans the region, plans
// which slots to promote, and rewrites the IR. One sweep is nearly always
// enough. Another follows only if the rewriting may have made a further
// allocation promotable.

#include "src/fused/BodyPromoter.h"
#include "src/fused/Destructure.h"

using namespace mlir;
using namespace slotbench;

BodyPromoter::BodyPromoter(MLIRContext *context, bool maySplit,
                           OpBuilder::Listener *listener,
                           BatchedFree *batchedFree)
    : maySplit(maySplit), editor(context, listener, batchedFree),
      body(plan, dialects), hookedRegions(body, plan),
      planner(body, plan, hookedRegions, dialects, maySplit),
      rewriter(body, plan, hookedRegions, editor, dialects) {}

/// Analyses again the allocations that the last sweep left in memory for a
/// reason that its rewriting may have removed. Returns whether another sweep
/// might promote any of them.
bool BodyPromoter::prepareNextSweep(bool hasChanged) {
  if (toRetry.empty())
    return false;
  bool isWorthwhile = false;
  DenseSet<Value> triedChoices;
  for (Operation *allocator : toRetry) {
    retried.reset(allocator, getSlots(allocator, dialects).front());
    if (planner.getResolver().resolve(retried, maySplit) ||
        !retried.addressStores.empty())
      continue;
    isWorthwhile |= retried.choices.empty()
                        ? hasChanged
                        : succeeded(retried.model->loadBeforeChoices(
                              editor, retried, triedChoices));
  }
  editor.eraseUnusedHelpers();
  return isWorthwhile;
}

void BodyPromoter::promote(Region &region, SmallVectorImpl<Region *> &bodies) {
  for (auto *found = &bodies; !region.empty(); found = nullptr) {
    body.scan(region, found);
    if (plan.slots.empty() && body.otherAllocators.empty())
      return;
    if (maySplit && body.hasForeignAllocators &&
        destructureForeign(body.otherAllocators, editor, dialects))
      continue;
    hookedRegions.reset();
    planner.planAll();

    // A foreign allocator is one that is known only through MLIR's interfaces.
    // Their methods may replace it during the rewrite, so we cannot keep a
    // pointer to it for a retry. The replacement may also have new slots.
    toRetry.clear();
    for (const Planner::RefusedSlot &slot : planner.refused)
      if (!dialects.classOf(slot.allocator).isForeignAllocator)
        toRetry.push_back(slot.allocator);
    bool mayFreeForeign = toRetry.size() < planner.refused.size() ||
                          (maySplit && body.hasForeignAllocators);

    bool hasChanged = rewriter.rewrite(stats);
    for (const Candidate *candidate : plan.promoted)
      mayFreeForeign |= candidate->allocator != nullptr;
    if (!prepareNextSweep(hasChanged) && !(hasChanged && mayFreeForeign))
      return;
  }
}

void BodyPromoter::explain(Region &region, SmallVectorImpl<Region *> &bodies,
                           function_ref<void(Operation *, Refusal)> visit) {
  if (region.empty())
    return;
  body.scan(region, &bodies);
  hookedRegions.reset();
  planner.keepsAllRefusals = true;
  planner.planAll();
  for (auto [allocator, refusal] : planner.refused)
    visit(allocator, refusal);

  // `fused` would promote the slots that it did not refuse. Since they are
  // still here, the IR must be the output of a promoter that does less.
  llvm::MapVector<Operation *, Refusal> others;
  for (const Slot &slot : plan.slots)
    if (slot.isPromoted && !slot.isPiece)
      others[slot.allocator];
  for (const Candidate *candidate : plan.promoted)
    others[candidate->allocator];
  for (Operation *allocator : plan.releasedAllocators)
    others[allocator];
  for (const Access &access : plan.accesses) {
    if ((access.kind != OpKind::Load && access.kind != OpKind::Store) ||
        access.slot == ssa::kNone || !plan.slots[access.slot].isPromoted)
      continue;
    const Slot &slot = plan.slots[access.slot];
    uint32_t scope = body.nodes[access.node].owner;
    if (scope != body.nodes[slot.home].owner)
      others[slot.allocator] = {
          body.opOf(scope).op, "this variant does not promote through this op"};
  }
  for (auto [allocator, refusal] : others)
    visit(allocator,
          refusal ? refusal
                  : Refusal{allocator, "this variant leaves it, though nothing "
                                       "prevents promotion"});
}
