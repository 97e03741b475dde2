// Checks slots, threads their accesses together, and places their merges.

#include "src/variants/fused/BatchPlanner.h"
#include "src/variants/fused/Prefetch.h"

using namespace mlir;
using namespace slotbench;
using ssa::Definition;
using ssa::kNone;

bool BatchPlanner::findHome(BatchSlot &slot) {
  slot.home = body.findNode(slot.ptr.getParentBlock());
  if (slot.home == kNone)
    return false;
  slot.depth = body.scopeOf(slot.home).depth;
  return true;
}

/// The hooks of an op that touches two slots take one at a time, and leave ops
/// on the other. So the first slot claims the op, and the second waits a round.
bool BatchPlanner::claimUsers(const BatchSlot &slot) {
  if (!slot.hooks)
    return true;
  ArrayRef<HookedUser> users = slot.hooks->users;
  if (llvm::any_of(users, [&](auto &user) { return claims.contains(user.op); }))
    return false;
  for (uint32_t user : llvm::seq(users.size()))
    claims[users[user].op] = {static_cast<uint32_t>(batch.slots.size() - 1),
                              user};
  return true;
}

/// Completing one slot may replace its allocator, and with it the addresses of
/// the others, so a round takes at most one from each.
void BatchPlanner::choose(AllocatorQueue::Id id) {
  AllocatorQueue::Entry &entry = queue[id];
  SmallVector<MemorySlot> offered = entry.allocator.getPromotableSlots();
  for (; entry.nextSlot < offered.size(); ++entry.nextSlot) {
    BatchSlot &slot = batch.slots.emplace_back(
        BatchSlot{{offered[entry.nextSlot], entry.allocator}, id});
    if (Refusal refusal = checker.check(slot)) {
      queue.waitFor(refusal.blocker, id);
    } else if (!checkAllocation(slot) && findHome(slot)) {
      if (claimUsers(slot)) {
        slotIndices.set(slot.ptr.getImpl(), batch.slots.size() - 1);
      } else {
        batch.slots.pop_back();
        queue.retry(id);
      }
      return;
    }
    batch.slots.pop_back();
  }
}

void BatchPlanner::chooseAll(ArrayRef<AllocatorQueue::Id> allocators) {
  constexpr size_t groupSize = 32;
  for (auto [at, id] : llvm::enumerate(allocators)) {
    if (at % groupSize == 0 && outgrowsCache(body.sites.size())) {
      SmallVector<OpOperand *, groupSize> firstUses;
      for (AllocatorQueue::Id next : allocators.slice(at).take_front(groupSize))
        if (Operation *op = queue[next].allocator; op->getNumResults() > 0)
          firstUses.push_back(op->getResult(0).use_begin().getOperand());
      prefetchUsers(firstUses);
    }
    choose(id);
  }
}

/// Forwards within the node, and files the access for the merge placer.
LLVM_ATTRIBUTE_ALWAYS_INLINE void BatchPlanner::addAccess(Access access,
                                                          const Scope &scope,
                                                          bool reads,
                                                          bool writes) {
  BatchSlot &slot = batch.slots[access.slot];
  if (scope.storeBarrier > slot.depth)
    slot.isRefused |= writes || (reads && scope.loadBarrier > slot.depth);
  else // Forgetting the value only saves merges, so it may be left undone.
    writes |= access.kind == DirectKind::LifetimeStart;

  uint32_t self = batch.accesses.size();
  bool isDefinedHere = slot.definedAt == access.position;
  if (reads && access.position != kNone) {
    if (isDefinedHere)
      access.reaching = slot.current;
    else
      access.previousExposedRead = std::exchange(slot.lastExposedRead, self);
  }
  if (writes && access.position != kNone) {
    access.previousWrite = std::exchange(slot.lastWrite, self);
    slot.definedAt = access.position;
    slot.current = access.getWritten(self);
  }
  batch.accesses.push_back(access);
}

/// Returns whether `op` is a hooked user of a slot in the batch.
bool BatchPlanner::collectHooked(Operation *op, SiteIndex::Place place,
                                 ssa::Position position) {
  auto claim = claims.find(op);
  if (claim == claims.end())
    return false;
  auto [slot, userIndex] = claim->second;
  const HookedUser &user = batch.slots[slot].hooks->users[userIndex];
  if (user.accessesSlot()) {
    index.record(op, place);
    addAccess(Access{op, slot, position, userIndex, DirectKind::None},
              body.scopeOf(place.node), user.reads, user.writes);
  }
  return true;
}

/// Adds `site` to the accesses if it is one.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
BatchPlanner::collect(Site &site, SiteIndex::Place place,
                      ssa::Position position) {
  DirectKind kind = site.address.getInt();
  if (kind == DirectKind::None) {
    collectHooked(site.op, place, position);
    return;
  }
  uint32_t slot = slotIndices.lookup(site.address.getPointer().getImpl());
  if (slot == kNone ||
      (batch.slots[slot].hooks && collectHooked(site.op, place, position)))
    return;
  addAccess(Access{std::exchange(site.op, nullptr), slot, position, 0, kind},
            body.scopeOf(place.node), kind == DirectKind::Load,
            kind == DirectKind::Store);
}

void BatchPlanner::collectFromScan() {
  batch.accesses.reserve(body.sites.size());
  auto collectNode = [&](ssa::Node node, ssa::Position position) {
    const FlatNode &flat = body.nodes[node];
    for (uint32_t site : llvm::seq(flat.firstSite, flat.endSite))
      collect(body.sites[site], {node, site}, position);
  };
  for (ssa::Position position = 0; position < body.spans.size(); ++position)
    collectNode(body.spans.nodeAt(position), position);
  if (body.spans.size() < body.nodes.size())
    for (ssa::Node node = 0; node < body.nodes.size(); ++node)
      if (body.spans.positionOf(node) == kNone)
        collectNode(node, kNone);
}

void BatchPlanner::collectFromUses() {
  index.complete(body);
  lateSites.clear();
  for (BatchSlot &slot : batch.slots) {
    auto add = [&](Operation *op, DirectKind kind) {
      if (const SiteIndex::Place *place = index.find(op))
        lateSites.push_back(
            {Site::of(op, kind), body.spans.positionOf(place->node), *place});
      else // An earlier round took its accesses in, and then had to refuse it.
        slot.isRefused = true;
    };
    for (OpOperand &use : slot.ptr.getUses())
      if (DirectKind kind = classifyUse(use, slot.elemType);
          kind != DirectKind::None)
        add(use.getOwner(), kind);
    if (slot.hooks)
      for (const HookedUser &user : slot.hooks->users)
        if (user.accessesSlot())
          add(user.op, DirectKind::None);
  }

  // The helpers of one op share its place.
  llvm::sort(lateSites, [](const LateSite &left, const LateSite &right) {
    if (left.place.order == right.place.order)
      return left.site.op != right.site.op &&
             left.site.op->isBeforeInBlock(right.site.op);
    return std::pair(left.position, left.place.order) <
           std::pair(right.position, right.place.order);
  });
  for (LateSite &late : lateSites)
    collect(late.site, late.place, late.position);
}

bool BatchPlanner::canMergeAt(ssa::Node node, Type type) {
  const FlatNode &flat = body.nodes[node];
  if (mergeTypes[node] == type || flat.role != NodeRole::Block)
    return true;
  if (checkMerge(flat.block, type))
    return false;
  mergeTypes[node] = type;
  return true;
}

void BatchPlanner::placeMerges(uint32_t slotIndex) {
  BatchSlot &slot = batch.slots[slotIndex];
  writes.clear();
  for (uint32_t at = slot.lastWrite; at != kNone;
       at = batch.accesses[at].previousWrite) {
    const Access &write = batch.accesses[at];
    if (writes.empty() || writes.back().position != write.position)
      writes.push_back({write.position, write.getWritten(at)});
  }
  // Each pass through its own block allocates the slot afresh.
  ssa::Position home = body.spans.positionOf(slot.home);
  if (writes.back().position != home)
    writes.push_back({home, Definition::undefined()});
  std::reverse(writes.begin(), writes.end());

  reads.clear();
  for (uint32_t at = slot.lastExposedRead; at != kNone;
       at = batch.accesses[at].previousExposedRead)
    reads.push_back({batch.accesses[at].position, Definition::undefined()});

  uint32_t firstMerge = batch.merges.merges.size();
  placer.place(writes, reads, batch.merges);
  for (const auto &merge : llvm::drop_begin(batch.merges.merges, firstMerge)) {
    if (!canMergeAt(merge.node, slot.elemType)) {
      slot.isRefused = true;
      batch.merges.truncate(firstMerge);
      return;
    }
  }
  batch.mergeSlots.resize(batch.merges.merges.size(), slotIndex);

  uint32_t at = slot.lastExposedRead;
  for (const ssa::MergePlacer::Read &read : reads) {
    batch.accesses[at].reaching = read.value;
    at = batch.accesses[at].previousExposedRead;
  }
}

void BatchPlanner::resolveExposedReads(uint32_t slotIndex) {
  BatchSlot &slot = batch.slots[slotIndex];
  if (slot.definedAt != body.spans.positionOf(slot.home))
    return placeMerges(slotIndex);
  // It is written only where it is allocated, as most parameters are.
  for (uint32_t at = slot.lastExposedRead; at != kNone;
       at = batch.accesses[at].previousExposedRead)
    batch.accesses[at].reaching = slot.current;
}

void BatchPlanner::plan(ArrayRef<AllocatorQueue::Id> allocators,
                        bool isFirstRound) {
  batch.slots.clear();
  batch.accesses.clear();
  batch.merges.truncate(0);
  batch.mergeSlots.clear();
  claims.clear();

  batch.slots.reserve(allocators.size());
  slotIndices.reset(allocators.size());
  chooseAll(allocators);
  if (batch.slots.empty())
    return;

  body.analyze();
  for (BatchSlot &slot : batch.slots)
    slot.definedAt = body.spans.positionOf(slot.home);
  if (isFirstRound) {
    mergeTypes.assign(body.nodes.size(), Type());
    collectFromScan();
  } else {
    collectFromUses();
  }
  for (auto [slotIndex, slot] : llvm::enumerate(batch.slots))
    if (!slot.isRefused && slot.lastExposedRead != kNone)
      resolveExposedReads(slotIndex);
}
