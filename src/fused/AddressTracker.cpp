// Follows an address that is stored to memory on to the loads that read it
// back. The address may pass through any number of slots and copies, as long as
// it always fills exactly one piece and never flows into a block argument or
// region result. Otherwise it is needed as an SSA value. Its allocation then
// stays in memory until the function has been rewritten and is analysed again.
//
// A piece is a range of an allocation that becomes one SSA value.

#include "src/fused/AddressTracker.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;

void AddressTracker::reset() {
  areSitesIndexed = false;
  waiting.clear();
  woken.clear();
  awaited.clear();
  holders.clear();
  numWaiting = 0;
}

void AddressTracker::indexSite(uint32_t site) {
  sites.insert(plan.accesses[site].subject, site,
               [&](uint32_t at) { return plan.accesses[at].subject; });
}

uint32_t AddressTracker::findSite(Operation *op) {
  if (!std::exchange(areSitesIndexed, true)) {
    uint32_t count = plan.numSites;
    for (const Slot &slot : plan.slots)
      if (slot.isPromoted && !slot.isPiece)
        count -= slot.numSitesOrPiece;
    sites.reset(count * 2 / 3 + 1);
    for (uint32_t site = 0; site < plan.numSites; ++site)
      if (!plan.isPromotedDirectly(plan.accesses[site]))
        indexSite(site);
  }
  return sites.lookup(op,
                      [&](uint32_t at) { return plan.accesses[at].subject; });
}

/// Relinks `Access::previous` in the accesses of a slot. Instead of one list of
/// all the accesses, each write then heads a list of the reads that it reaches.
void AddressTracker::linkReaders(uint32_t slotIndex) {
  Slot &slot = plan.slots[slotIndex];
  if (slot.hasReaderLists)
    return;
  slot.hasReaderLists = true;
  list.clear();
  for (uint32_t at = slot.lastAccess; at != kNone;
       at = std::exchange(plan.accesses[at].previous, kNone))
    list.push_back(at);
  for (uint32_t at : list) {
    Access &access = plan.accesses[at];
    if (access.kind == OpKind::Load && access.reaching.isWrite())
      access.previous =
          std::exchange(plan.accesses[access.reaching.index()].previous, at);
    else if (access.kind == OpKind::Store && at < plan.numSites)
      indexSite(at);
  }
  if (!slot.isPiece)
    placer.markMergedWrites(slotIndex);
}

uint32_t AddressTracker::findStore(Operation *store) {
  if (uint32_t site = findSite(store); site != kNone)
    return site;
  linkReaders(plan.findDirectSlot(store->getOperand(1)));
  return findSite(store);
}

/// Returns the access by which `target` writes the piece that holds exactly the
/// address `stored`, or kNone if there is no such piece.
uint32_t AddressTracker::findWrite(const Transfer::Side &target,
                                   const StoredAddress &stored) {
  if (target.getUses().size() != 1 || target.candidate->hooks)
    return kNone;
  const Use &use = target.getUses().front();
  uint32_t offset = use.offset + stored.position;
  uint32_t size = stored.size ? stored.size : use.size;
  ArrayRef<Piece> pieces = target.candidate->getPieces(offset, offset + size);
  if (pieces.size() != 1 || pieces.front().size != size ||
      pieces.front().offset != offset || pieces.front().staysInMemory)
    return kNone;
  const Access *first = plan.accesses.begin();
  return std::partition_point(first + target.firstAccess,
                              first + target.endAccess,
                              [&](const Access &access) {
                                return access.slot < pieces.front().slot;
                              }) -
         first;
}

static Refusal refuseAsValue(Operation *firstStore) {
  return {firstStore, kAddressIsStored, /*mayChange=*/true};
}

Refusal AddressTracker::followRead(StoredAddress stored, uint32_t read) {
  Operation *op = plan.accesses[read].getOp();
  if (!op)
    return refuseAsValue(stored.firstStore);
  if (read >= plan.numSites) {
    stored.site = findSite(op);
    const Transfer::Side &source = plan.getTransfer(stored.site).source;
    if (!source.candidate || read < source.firstAccess ||
        read >= source.endAccess || source.getUses().size() != 1)
      return refuseAsValue(stored.firstStore);
    const Use &use = source.getUses().front();
    const Piece &piece = plan.pieceOf(plan.slots[plan.accesses[read].slot]);
    if (use.offset > piece.offset || use.getEnd() < piece.getEnd())
      return refuseAsValue(stored.firstStore);
    if (use.isCopy()) {
      stored.position = piece.offset - use.offset;
      stored.size = piece.size;
      toFollow.push_back(stored);
      return {};
    }
  }
  if (op->getResult(0).getType() != stored.firstStore->getOperand(0).getType())
    return refuseAsValue(stored.firstStore);
  stored.address.wasReloaded = true;
  return resolver.resolveMore(*stored.owner, op->getResult(0), stored.address);
}

Refusal AddressTracker::follow(StoredAddress stored) {
  uint32_t write = stored.site;
  if (const Access &site = plan.accesses[write];
      !plan.isPromotedDirectly(site)) {
    if (!site.hasTransfer() && site.slot != kNone)
      holders.push_back(site.slot);
    Transfer &transfer = plan.getTransfer(stored.site);
    if (!transfer.target.isPromoted()) {
      if (numWaiting++ == 0)
        waiting.clear();
      stored.next = std::exchange(transfer.firstWaiting, waiting.size());
      stored.isWaiting = true;
      waiting.push_back(stored);
      ++stored.owner->numWaiting;
      if (transfer.target.candidate)
        awaited.push_back(transfer.target.candidate);
      return {};
    }
    write = findWrite(transfer.target, stored);
    if (write == kNone)
      return refuseAsValue(stored.firstStore);
  }

  linkReaders(plan.accesses[write].slot);
  if (plan.accesses[write].feedsMerge)
    return refuseAsValue(stored.firstStore);
  for (uint32_t read = plan.accesses[write].previous; read != kNone;
       read = plan.accesses[read].previous)
    if (Refusal refusal = followRead(stored, read))
      return refusal;
  return {};
}

Refusal AddressTracker::followStores(Candidate &owner) {
  Refusal refusal;
  while (!refusal && owner.choices.empty()) {
    if (!toFollow.empty()) {
      refusal = follow(toFollow.pop_back_val());
    } else if (!owner.addressStores.empty()) {
      auto [operand, address] = owner.addressStores.pop_back_val();
      Operation *store = operand->getOwner();
      refusal = follow({&owner, store, address, findStore(store)});
    } else {
      return {};
    }
  }
  toFollow.clear();
  if (refusal)
    return refusal;
  return {owner.choices.front()->getOwner(), kChoosesAddress,
          /*mayChange=*/true};
}

void AddressTracker::wake(Transfer &transfer) {
  for (uint32_t at = std::exchange(transfer.firstWaiting, kNone); at != kNone;
       at = waiting[at].next)
    woken.push_back(at);
}

Candidate *AddressTracker::followNextWoken(Refusal &refusal) {
  while (!woken.empty()) {
    StoredAddress &stored = waiting[woken.pop_back_val()];
    Candidate *owner = stored.owner;
    stored.isWaiting = false;
    --numWaiting;
    if (owner->state == Candidate::State::Refused)
      continue;
    --owner->numWaiting;
    toFollow.push_back(stored);
    refusal = followStores(*owner);
    return owner;
  }
  return nullptr;
}

void AddressTracker::forEachWaiting(
    function_ref<void(Candidate &, Operation *)> visit) {
  for (const StoredAddress &stored : waiting)
    if (stored.isWaiting)
      visit(*stored.owner, stored.firstStore);
}
