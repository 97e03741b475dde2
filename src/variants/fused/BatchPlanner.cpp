// Checks slots, threads their accesses together, and places their merges.

#include "src/variants/fused/BatchPlanner.h"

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
        slotIndices[slot.ptr] = batch.slots.size() - 1;
      } else {
        batch.slots.pop_back();
        queue.retry(id);
      }
      return;
    }
    batch.slots.pop_back();
  }
}

Definition BatchPlanner::getWritten(uint32_t access) const {
  return batch.accesses[access].kind == DirectKind::LifetimeStart
             ? Definition::undefined()
             : Definition::write(access);
}

/// Forwards within the node, and files the last access for the merge placer.
void BatchPlanner::link(Access &access, bool reads, bool writes) {
  BatchSlot &slot = batch.slots[access.slot];
  uint32_t self = batch.accesses.size() - 1;
  bool followsWrite =
      slot.lastWrite != kNone &&
      batch.accesses[slot.lastWrite].position == access.position;
  if (reads && followsWrite)
    access.reaching = getWritten(slot.lastWrite);
  else if (reads && access.position != body.spans.positionOf(slot.home))
    access.previousExposedRead = std::exchange(slot.lastExposedRead, self);

  if (writes) {
    access.previousWrite = followsWrite
                               ? batch.accesses[slot.lastWrite].previousWrite
                               : slot.lastWrite;
    slot.lastWrite = self;
  }
}

/// Adds `site` to the accesses if it is one. Returns whether it is a direct
/// use.
bool BatchPlanner::collect(const Site &site, SiteIndex::Place place,
                           ssa::Position position) {
  DirectKind kind = site.address.getInt();
  Claim claim = {kNone, kNone};
  if (kind != DirectKind::None) {
    claim.slot = slotIndices.lookup_or(site.address.getPointer(), kNone);
    if (claim.slot == kNone)
      return false;
  }
  if (kind == DirectKind::None || batch.slots[claim.slot].hooks)
    claim = claims.lookup_or(site.op, claim);
  if (claim.slot == kNone)
    return false;

  BatchSlot &slot = batch.slots[claim.slot];
  bool reads = kind == DirectKind::Load, writes = kind == DirectKind::Store;
  if (claim.user != kNone) {
    const HookedUser &user = slot.hooks->users[claim.user];
    if (!user.accessesSlot())
      return false;
    std::tie(kind, reads, writes) =
        std::tuple(DirectKind::None, user.reads, user.writes);
    index.record(site.op, place);
  }

  const Scope &scope = body.scopeOf(place.node);
  bool mayWrite = scope.storeBarrier <= slot.depth;
  slot.isRefused |=
      writes ? !mayWrite : reads && scope.loadBarrier > slot.depth;
  // Forgetting the value here only saves merges, so it may be left undone.
  writes |= kind == DirectKind::LifetimeStart && mayWrite;

  Access &access = batch.accesses.emplace_back(
      Access{site.op, claim.slot, position, Definition::undefined(), kNone,
             kNone, claim.user, kind});
  if (position != kNone)
    link(access, reads, writes);
  return kind != DirectKind::None;
}

void BatchPlanner::collectFromScan() {
  batch.accesses.reserve(body.sites.size());
  auto collectNode = [&](ssa::Node node, ssa::Position position) {
    const FlatNode &flat = body.nodes[node];
    for (uint32_t site = flat.firstSite; site < flat.endSite; ++site)
      if (collect(body.sites[site], {node, site}, position))
        body.sites[site].op = nullptr;
  };
  for (ssa::Position position = 0; position < body.spans.size(); ++position)
    collectNode(body.spans.nodeAt(position), position);
  if (body.spans.size() < body.nodes.size())
    for (ssa::Node node = 0; node < body.nodes.size(); ++node)
      if (body.spans.positionOf(node) == kNone)
        collectNode(node, kNone);
}

void BatchPlanner::collectFromUses() {
  lateSites.clear();
  for (BatchSlot &slot : batch.slots) {
    auto add = [&](Operation *op) {
      if (const SiteIndex::Place *place = index.find(op, body))
        lateSites.push_back({op, body.spans.positionOf(place->node), *place});
      else // An earlier round took its accesses in, and then had to refuse it.
        slot.isRefused = true;
    };
    for (OpOperand &use : slot.ptr.getUses())
      if (classifyUse(use, slot.elemType) != DirectKind::None)
        add(use.getOwner());
    if (slot.hooks)
      for (const HookedUser &user : slot.hooks->users)
        if (user.accessesSlot())
          add(user.op);
  }

  // The helpers of one op share its place.
  llvm::sort(lateSites, [](const LateSite &left, const LateSite &right) {
    if (left.place.order == right.place.order)
      return left.op != right.op && left.op->isBeforeInBlock(right.op);
    return std::pair(left.position, left.place.order) <
           std::pair(right.position, right.place.order);
  });
  for (const LateSite &late : lateSites)
    collect(Site::of(late.op, getDirectKind(late.op->getName())), late.place,
            late.position);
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
       at = batch.accesses[at].previousWrite)
    writes.push_back({batch.accesses[at].position, getWritten(at)});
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

void BatchPlanner::plan(ArrayRef<AllocatorQueue::Id> allocators,
                        bool isFirstRound) {
  batch.slots.clear();
  batch.accesses.clear();
  batch.merges.truncate(0);
  batch.mergeSlots.clear();
  slotIndices.clear();
  claims.clear();

  batch.slots.reserve(allocators.size());
  slotIndices.reserve(allocators.size());
  for (AllocatorQueue::Id id : allocators)
    choose(id);
  if (batch.slots.empty())
    return;

  body.analyze();
  if (isFirstRound) {
    mergeTypes.assign(body.nodes.size(), Type());
    collectFromScan();
  } else {
    collectFromUses();
  }
  for (auto [slotIndex, slot] : llvm::enumerate(batch.slots))
    if (!slot.isRefused && slot.lastExposedRead != kNone &&
        slot.lastWrite != kNone)
      placeMerges(slotIndex);
}
