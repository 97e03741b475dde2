// Plans the direct slots, and then the candidates, each as soon as all its uses
// are known.

#include "src/fused/Planner.h"
#include "src/memory/Pieces.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;
using State = Candidate::State;

void Planner::refuse(Operation *allocator, Refusal refusal) {
  if (keepsAllRefusals || refusal.mayChange)
    refused.push_back({allocator, refusal});
}

void Planner::refuse(Candidate &candidate, Refusal refusal) {
  candidate.state = State::Refused;
  refuse(candidate.allocator, refusal);
}

static bool hasMoreUsesThan(Value value, uint32_t count) {
  for ([[maybe_unused]] OpOperand &use : value.getUses())
    if (count-- == 0)
      return true;
  return false;
}

/// The scan has counted the direct uses of each slot. If it has no others, it
/// needs no resolver.
void Planner::planDirectSlots() {
  for (uint32_t index = 0, end = plan.slots.size(); index < end; ++index) {
    Slot &slot = plan.slots[index];
    if (hasMoreUsesThan(slot.allocator->getResult(0), slot.numSitesOrPiece))
      body.otherAllocators.push_back(slot.allocator);
    else if (Refusal refusal = placer.place(index))
      refuse(slot.allocator, refusal);
    else
      slot.isPromoted = true;
  }
}

/// The hooks of an op take one slot at a time, and may replace the op or leave
/// new accesses to its other slots. Those slots wait for the next sweep.
Refusal Planner::checkHookedOps(const Candidate &candidate) {
  bool isTaken = hookedOps.contains(candidate.allocator);
  for (const HookedUser &user : candidate.hooks->users)
    isTaken |= hookedOps.contains(user.op);
  if (!isTaken)
    return {};
  return {candidate.allocator, "it shares an op with a slot that can go first",
          /*mayChange=*/true};
}

/// Puts the uses in the order of their sites, and tells each site of them.
void Planner::addTransfers(Candidate &candidate) {
  for (Use &use : candidate.uses)
    use.site = tracker.findSite(use.getOp());
  llvm::sort(candidate.uses, [](const Use &left, const Use &right) {
    return std::tuple(left.site, left.kind, left.position) <
           std::tuple(right.site, right.kind, right.position);
  });
  for (auto [index, use] : llvm::enumerate(candidate.uses)) {
    if (use.isMarker())
      continue;
    Transfer &transfer = plan.getTransfer(use.site);
    Transfer::Side &side = transfer.sideOf(use);
    if (side.candidate != &candidate)
      side = {&candidate, uint32_t(index)};
    side.endUse = index + 1;
    if (transfer.firstWaiting != kNone && !use.isSource())
      tracker.awaited.push_back(&candidate);
  }
}

/// A piece that cannot be converted can only be copied to or from its like.
Refusal Planner::checkCopies(Candidate &candidate) {
  for (const Use &use : candidate.uses) {
    if (!use.isCopy())
      continue;
    const Transfer::Side &other = plan.getTransfer(use.site).otherSideOf(use);
    if (!other.isPromoted() && other.candidate != &candidate)
      continue;
    bool fits = true;
    candidate.forEachPart(use, [&](Part part) {
      Use range = other.getUses().front();
      range.offset += part.position;
      range.size = part.size;
      other.candidate->forEachPart(range, [&](Part opposite) {
        if (part.piece->isOpaque || opposite.piece->isOpaque)
          fits &= opposite.piece->type == part.piece->type &&
                  opposite.size == part.size && opposite.coversPiece();
      });
    });
    if (!fits)
      return {use.getOp(),
              "this op copies it to or from a slot of a type that it cannot be "
              "converted to",
              /*mayChange=*/true};
  }
  return {};
}

void Planner::addAccesses(Candidate &candidate) {
  for (auto [index, use] : llvm::enumerate(candidate.uses)) {
    if (use.kind == UseKind::LifetimeEnd)
      continue;
    auto add = [&, op = use.getOp(),
                node = ssa::Node(plan.accesses[use.site].node)](
                   const Piece &piece, OpKind kind) {
      plan.addAccess(op, piece.slot, node, kind);
    };
    if (use.kind == UseKind::LifetimeStart) {
      for (const Piece &piece : candidate.pieces)
        if (piece.isRead && !piece.staysInMemory)
          add(piece, OpKind::LifetimeStart);
      continue;
    }

    Transfer::Side &side = plan.getTransfer(use.site).sideOf(use);
    if (index == side.firstUse)
      side.firstAccess = plan.accesses.size();
    if (use.kind == UseKind::Hooked) {
      const HookedUser &user = candidate.hooks->users[use.position];
      if (user.reads)
        add(candidate.pieces.front(), OpKind::Load);
      if (user.stores)
        add(candidate.pieces.front(), OpKind::Store);
    } else {
      candidate.forEachPart(use, [&, isSource = use.isSource()](Part part) {
        if (isSource || keepsOldContent(part))
          add(*part.piece, OpKind::Load);
        if (!isSource)
          add(*part.piece, OpKind::Store);
      });
    }
    side.endAccess = plan.accesses.size();
  }
}

/// Makes a slot of each piece that goes, and places their merges, all or none.
Refusal Planner::placePieces(Candidate &candidate) {
  uint32_t firstSlot = plan.slots.size(), firstMerge = plan.mergeSlots.size();
  ssa::Node home = body.findNode(candidate.slot.ptr.getParentBlock());
  if (home == kNone)
    return {candidate.allocator, "its address is defined outside the root op"};
  for (auto [index, piece] : llvm::enumerate(candidate.pieces)) {
    if (piece.staysInMemory)
      continue;
    piece.slot = plan.slots.size();
    plan.slots.push_back({.allocator = candidate.allocator,
                          .type = piece.type,
                          .candidate = &candidate,
                          .home = home,
                          .numSitesOrPiece = uint32_t(index)});
  }
  addAccesses(candidate);

  auto slots = llvm::seq<uint32_t>(firstSlot, plan.slots.size());
  for (uint32_t slot : slots) {
    size_t numMerges = plan.mergeSlots.size();
    if (Refusal refusal = placer.place(slot)) {
      plan.merges.truncate(firstMerge);
      plan.mergeSlots.truncate(firstMerge);
      return refusal;
    }
    if (plan.mergeSlots.size() > numMerges)
      placer.markMergedWrites(slot);
  }
  for (uint32_t slot : slots)
    plan.slots[slot].isPromoted = true;
  return {};
}

/// `refusal` is that of the choice of its pieces.
void Planner::planPieces(Candidate &candidate, Refusal refusal) {
  if (!refusal)
    refusal = checkCopies(candidate);
  if (refusal)
    return refuse(candidate, refusal);
  refusal = placePieces(candidate);
  if (refusal && candidate.hooks && candidate.hooks->dropNeedlessReads())
    refusal = placePieces(candidate);
  if (refusal)
    return refuse(candidate, refusal);

  candidate.state = State::Promoted;
  plan.promoted.push_back(&candidate);
  if (candidate.hooks) {
    hookedOps.insert(candidate.allocator);
    for (const HookedUser &user : candidate.hooks->users)
      hookedOps.insert(user.op);
  }
  for (const Use &use : candidate.uses)
    if (!use.isMarker() && !use.isSource())
      tracker.wake(plan.getTransfer(use.site));
}

/// Splits `first` along with all that copies connect it to.
void Planner::planGroup(Candidate &first) {
  if (first.state != State::Resolved)
    return;
  first.state = State::InGroup;
  group.assign(1, &first);
  for (size_t next = 0; next < group.size();) {
    const Candidate &member = *group[next++]; // The group grows meanwhile.
    for (const Use &use : member.uses) {
      if (!use.isCopy())
        continue;
      Candidate *other = plan.getTransfer(use.site).otherSideOf(use).candidate;
      if (other && other->state == State::Resolved) {
        other->state = State::InGroup;
        group.push_back(other);
      }
    }
  }
  splitter.findFields(group);
  for (Candidate *member : group)
    planPieces(*member, splitter.cut(*member));
}

/// Plans `candidate` if its addresses have all been followed, without
/// `refusal`.
void Planner::advance(Candidate &candidate, Refusal refusal) {
  if (!refusal && candidate.numWaiting > 0)
    return;
  if (!refusal)
    refusal = Resolver::checkLayout(candidate);
  if (!refusal && candidate.hooks)
    refusal = checkHookedOps(candidate);
  if (refusal)
    return refuse(candidate, refusal);

  addTransfers(candidate);
  if (!candidate.maySplit)
    return planPieces(candidate, makeWholePiece(candidate));
  // Splitting waits for as many of the other sides of its copies as it can.
  candidate.state = State::Resolved;
  if (llvm::none_of(candidate.uses,
                    [](const Use &use) { return use.isCopy(); }))
    planGroup(candidate);
}

void Planner::followWokenAddresses() {
  Refusal refusal;
  while (Candidate *owner = tracker.followNextWoken(refusal))
    advance(*owner, refusal);
}

void Planner::addCandidate(Operation *allocator, MemorySlot slot) {
  if (numCandidates == candidates.size())
    candidates.push_back(std::make_unique<Candidate>());
  Candidate &candidate = *candidates[numCandidates];
  candidate.reset(allocator, slot);
  if (Refusal refusal = resolver.resolve(candidate, maySplit))
    return refuse(allocator, refusal);
  ++numCandidates;
  candidate.state = State::Waiting;
  candidate.numWaiting = 0;
  advance(candidate, tracker.followStores(candidate));
}

void Planner::planAll() {
  refused.clear();
  placer.reset();
  planDirectSlots();
  if (body.otherAllocators.empty())
    return;

  numCandidates = 0;
  plan.slots.reserve(plan.slots.size() + body.otherAllocators.size());
  tracker.reset();
  hookedOps.clear();
  for (Operation *allocator : body.otherAllocators) {
    SmallVector<MemorySlot, 1> slots = getSlots(allocator, dialects);
    if (slots.empty())
      refuse(allocator,
             {allocator, "its dialect does not offer it for promotion"});
    for (MemorySlot slot : slots)
      addCandidate(allocator, slot);
  }

  // A group that holds an address goes first, as the allocation at that address
  // may turn out to belong to another group.
  followWokenAddresses();
  while (!tracker.awaited.empty()) {
    planGroup(*tracker.awaited.pop_back_val());
    followWokenAddresses();
  }
  for (auto &candidate : ArrayRef(candidates).take_front(numCandidates))
    planGroup(*candidate);
  tracker.forEachWaiting([&](Candidate &owner, Operation *store) {
    if (owner.state == State::Waiting)
      refuse(owner, {store, kAddressIsStored});
  });
}
