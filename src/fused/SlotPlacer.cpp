// Finds the value that each read of a slot sees. Most reads follow a write in
// the same node (a block, or part of one), and take that write's value. Only
// the other reads go to `ssa::MergePlacer`, which places the merges (phis) that
// they need.

#include "src/fused/SlotPlacer.h"
#include "src/memory/Regions.h"

using namespace mlir;
using namespace slotbench;
using ssa::Definition;
using ssa::kNone;

void SlotPlacer::reset() {
  mergeTypes.clear();
  carriedEverywhere.clear();
  placer.reset();
}

Refusal SlotPlacer::checkRegions(uint32_t slotIndex) {
  const Slot &slot = plan.slots[slotIndex];
  uint32_t depth = body.scopeOf(slot.home).depth;
  bool crossesHooks = false;
  for (uint32_t at = slot.lastAccess; at != kNone;
       at = plan.accesses[at].previous) {
    Access &access = plan.accesses[at];
    const Scope &scope = body.scopeOf(access.node);
    if (scope.storeBarrier.depth <= depth && scope.hookedDepth <= depth)
      continue;
    // Treating the start of a lifetime as a write of an undefined value is
    // optional: it only saves merges. So inside an op that cannot yield the
    // slot's value, the marker is turned into the end of a lifetime, which is
    // ignored.
    if (access.kind == OpKind::LifetimeStart)
      access.kind = OpKind::LifetimeEnd;
    if (access.kind == OpKind::LifetimeEnd)
      continue;
    if (scope.loadBarrier.depth > depth)
      return {scope.loadBarrier.op, kCannotReadInside};
    if (scope.storeBarrier.depth > depth && access.kind == OpKind::Store)
      return {scope.storeBarrier.op, kCannotWriteInside};
    crossesHooks |= scope.hookedDepth > depth;
  }
  return crossesHooks ? hookedRegions.addAccesses(slotIndex) : Refusal();
}

/// Gives each read the last write before it in its node. Fills `exposed` with
/// the reads that have none, and `writes` with the last write of each node. It
/// walks the slot's accesses backwards.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
SlotPlacer::forwardWithinNodes(const Slot &slot) {
  writes.clear();
  exposed.clear();
  Access *accesses = plan.accesses.begin();
  for (uint32_t at = slot.lastAccess; at != kNone;) {
    ssa::Node node = accesses[at].node;
    ssa::Position position = body.spans.positionOf(node);
    size_t firstInNode = exposed.size();
    bool isWritten = false;
    for (; at != kNone && accesses[at].node == node;
         at = accesses[at].previous) {
      OpKind kind = accesses[at].kind;
      if (kind == OpKind::Load) {
        if (!accesses[at].isUnused)
          exposed.push_back(at);
      } else if (kind != OpKind::LifetimeEnd && position != kNone) {
        Definition value = kind == OpKind::Store ? Definition::write(at)
                                                 : Definition::undefined();
        while (exposed.size() > firstInNode)
          accesses[exposed.pop_back_val()].reaching = value;
        if (!std::exchange(isWritten, true))
          writes.push_back({position, value});
      }
    }
    // The slot is undefined on entry to the block that allocates it, since each
    // run of that block allocates it afresh. It also counts as undefined in
    // unreachable code, where dominance means nothing.
    if (node == slot.home || position == kNone)
      exposed.truncate(firstInNode);
  }
}

Refusal SlotPlacer::checkMerges(uint32_t firstMerge, Type type) {
  if (firstMerge == plan.merges.merges.size())
    return {};
  auto [entry, isNew] = carriedEverywhere.try_emplace(type);
  if (isNew)
    entry->second = llvm::all_of(body.branchModels, [&](DialectModel *model) {
      return model && model->canBranchWith(type).value_or(false);
    });
  if (entry->second)
    return {};

  for (const auto &merge : llvm::drop_begin(plan.merges.merges, firstMerge)) {
    const FlatNode &flat = body.nodes[merge.node];
    if (mergeTypes.empty())
      mergeTypes.resize(body.nodes.size());
    if (flat.role != NodeRole::Block || mergeTypes[merge.node] == type)
      continue;
    if (Refusal refusal = mergeChecker.check(flat.block, type))
      return refusal;
    mergeTypes[merge.node] = type;
  }
  return {};
}

Refusal SlotPlacer::place(uint32_t slotIndex) {
  if (body.hasBarriers)
    if (Refusal refusal = checkRegions(slotIndex))
      return refusal;
  body.analyze();
  const Slot &slot = plan.slots[slotIndex];
  forwardWithinNodes(slot);
  if (exposed.empty() || writes.empty())
    return {};

  // If the slot is written only in the node that allocates it, as most
  // parameters are, that write reaches every read.
  ssa::Position home = body.spans.positionOf(slot.home);
  if (writes.size() == 1 && writes.front().position == home) {
    for (uint32_t read : exposed)
      plan.accesses[read].reaching = writes.front().value;
    return {};
  }

  if (writes.back().position != home &&
      llvm::none_of(writes, [&](auto write) { return write.position == home; }))
    writes.push_back({home, Definition::undefined()});
  std::reverse(writes.begin(), writes.end());
  auto isEarlier = [](auto left, auto right) {
    return left.position < right.position;
  };
  if (!llvm::is_sorted(writes, isEarlier))
    llvm::sort(writes, isEarlier);
  reads.resize_for_overwrite(exposed.size());
  for (size_t index = 0; index < exposed.size(); ++index)
    reads[index].position =
        body.spans.positionOf(plan.accesses[exposed[index]].node);

  uint32_t firstMerge = plan.merges.merges.size();
  placer.place(writes, reads, plan.merges);
  if (Refusal refusal = checkMerges(firstMerge, slot.type)) {
    plan.merges.truncate(firstMerge);
    return refusal;
  }
  size_t numMerges = plan.merges.merges.size() - firstMerge;
  std::fill_n(plan.mergeSlots.append(numMerges), numMerges, slotIndex);
  for (size_t index = 0; index < exposed.size(); ++index)
    plan.accesses[exposed[index]].reaching = reads[index].value;
  return {};
}

void SlotPlacer::markMergedWrites(uint32_t slotIndex) {
  auto [first, end] = std::equal_range(plan.mergeSlots.begin(),
                                       plan.mergeSlots.end(), slotIndex);
  for (const uint32_t *at = first; at != end; ++at) {
    const auto &merge = plan.merges.merges[at - plan.mergeSlots.begin()];
    for (Definition operand : plan.merges.operands.slice(
             merge.firstOperand, body.graph.predecessorsOf(merge.node).size()))
      if (operand.isWrite())
        plan.accesses[operand.index()].feedsMerge = true;
  }
}
