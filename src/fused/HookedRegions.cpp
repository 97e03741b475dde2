// Promotes slots through ops that implement MLIR's
// `PromotableRegionOpInterface`. For the analysis, such an op counts as a
// series of reads and writes of each outer slot that is accessed inside it. The
// interface is called once all other accesses are rewritten.

#include "src/fused/HookedRegions.h"
#include "src/memory/Regions.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;

MemorySlot HookedRegions::getMemorySlot(uint32_t slotIndex) const {
  const Slot &slot = plan.slots[slotIndex];
  return {slot.isPiece ? slot.candidate->slot.ptr
                       : slot.allocator->getResult(0),
          slot.type};
}

Refusal HookedRegions::addAccesses(uint32_t slotIndex) {
  body.analyze();
  uint32_t depth = body.scopeOf(plan.slots[slotIndex].home).depth;
  // Each access of the slot, with a sort key: -1 if it must come first in its
  // node of the flow graph, 1 if last, and otherwise 0.
  SmallVector<std::pair<uint32_t, int>> order;
  // The regions around the accesses, as indices into `body.scopes`, and whether
  // each holds a write.
  llvm::MapVector<uint32_t, bool> scopes;
  for (uint32_t at = plan.slots[slotIndex].lastAccess; at != kNone;
       at = plan.accesses[at].previous) {
    const Access &access = plan.accesses[at];
    order.emplace_back(at, 0);
    bool writes = access.kind == OpKind::Store;
    if ((!writes && access.kind != OpKind::Load) ||
        body.spans.positionOf(access.node) == kNone)
      continue;
    for (uint32_t scope = body.nodes[access.node].owner;
         body.scopes[scope].hookedDepth > depth;
         scope = body.nodes[body.opOf(scope).before].owner) {
      auto [entry, isNew] = scopes.try_emplace(scope, writes);
      if (!isNew && (entry->second || !writes))
        break;
      entry->second = writes;
    }
  }
  std::reverse(order.begin(), order.end());

  auto addPoint = [&](ssa::Node node, OpKind kind) {
    uint32_t access = plan.addAccess(nullptr, slotIndex, node, kind);
    order.emplace_back(access, kind == OpKind::Store ? -1 : 1);
    return Point{access, body.nodes[node].block};
  };
  llvm::SmallDenseMap<uint32_t, size_t> crossingsByOp;
  for (auto [index, hasStores] : scopes) {
    const Scope &scope = body.scopes[index];
    if (scope.hookedDepth != scope.depth)
      continue;
    const RegionOp &op = body.opOf(index);
    if (!release::getInterface<release::RegionHooks>(op.op).isRegionPromotable(
            getMemorySlot(slotIndex), &op.op->getRegion(scope.regionNumber),
            hasStores))
      return {op.op, hasStores ? kCannotWriteInside : kCannotReadInside};
    auto [entry, isNew] =
        crossingsByOp.try_emplace(scope.regionOp, crossings.size());
    if (isNew)
      crossings.push_back(
          {slotIndex, false, addPoint(op.before, OpKind::Load)});
    Crossing &crossing = crossings[entry->second];
    if (hasStores && !std::exchange(crossing.hasStores, true))
      crossing.after = addPoint(op.after, OpKind::Store);
    crossing.entries.push_back(addPoint(scope.entry, OpKind::Store));
    for (ssa::Node node : body.hookedBlockEnds[index])
      if (body.spans.positionOf(node) != kNone)
        crossing.blockEnds.push_back(addPoint(node, OpKind::Load));
  }

  llvm::stable_sort(order, [&](auto left, auto right) {
    return std::pair<ssa::Node, int>(+plan.accesses[left.first].node,
                                     left.second) <
           std::pair<ssa::Node, int>(+plan.accesses[right.first].node,
                                     right.second);
  });
  uint32_t last = kNone;
  for (uint32_t access : llvm::make_first_range(order))
    plan.accesses[access].previous = std::exchange(last, access);
  plan.slots[slotIndex].lastAccess = last;
  return {};
}

void HookedRegions::createPlaceholders(Editor &editor) {
  llvm::erase_if(crossings, [&](const Crossing &crossing) {
    return !plan.slots[crossing.slot].isPromoted;
  });
  for (Crossing &crossing : crossings) {
    auto create = [&](Point &point) {
      point.op = editor.createPlaceholder(crossing.getOp()->getLoc(),
                                          plan.slots[crossing.slot].type);
      plan.accesses[point.access].setContent({point.op->getResult(0)});
    };
    editor.builder.setInsertionPointAfter(crossing.getOp());
    if (crossing.hasStores)
      create(crossing.after);
    for (Point &entry : crossing.entries) {
      editor.builder.setInsertionPointToStart(entry.block);
      create(entry);
    }
  }
}

void HookedRegions::holdValues(Editor &editor,
                               function_ref<Value(uint32_t)> getValue) {
  for (Crossing &crossing : crossings) {
    editor.builder.setInsertionPoint(crossing.getOp());
    crossing.before.op = editor.hold(getValue(crossing.before.access));
    for (Point &end : crossing.blockEnds) {
      editor.builder.setInsertionPointToEnd(end.block);
      if (end.block->mightHaveTerminator())
        editor.builder.setInsertionPoint(&end.block->back());
      end.op = editor.hold(getValue(end.access));
    }
  }
}

void HookedRegions::callHooks(Editor &editor, Crossing &crossing) {
  Operation *op = crossing.getOp();
  auto hooks = release::getInterface<release::RegionHooks>(op);
  MemorySlot slot = getMemorySlot(crossing.slot);
  Value before = editor.release(crossing.before.op);
  release::RegionValues entryValues;
  hooks.setupPromotion(slot, before, crossing.hasStores, entryValues);
  editor.notifyModified(op);
  for (Point &entry : crossing.entries) {
    Value value = entryValues.lookup(entry.block->getParent());
    editor.replace(entry.op, value ? value : before);
  }

  DenseMap<Block *, Value> endValues;
  for (Point &end : crossing.blockEnds)
    endValues[end.block] = editor.release(end.op);
  editor.builder.setInsertionPointAfter(op);
  Value after = hooks.finalizePromotion(slot, before, crossing.hasStores,
                                        endValues, editor.builder);
  if (crossing.hasStores)
    editor.replace(crossing.after.op, after);
}

void HookedRegions::callHooks(Editor &editor) {
  for (Crossing &crossing : crossings)
    callHooks(editor, crossing);
}
