// One sweep is nearly always enough. Another follows only if the first has left
// an allocation that, as the IR now stands, can go.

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

/// Resolves again the allocations whose refusal the sweep may have outdated,
/// and returns whether any can now go.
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

    // Hooks may replace a foreign allocator, so it cannot be asked again. They
    // may also make one that has new slots.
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

  // The rest could go, so the IR is the output of a variant that does less.
  llvm::MapVector<Operation *, Refusal> others;
  for (const Slot &slot : plan.slots)
    if (slot.isPromoted && !slot.candidate)
      others[slot.allocator];
  for (const Candidate *candidate : plan.promoted)
    others[candidate->allocator];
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
