// Decides which slots are promoted, and which write or merge reaches each read.
// It plans the direct slots first, and then each candidate as soon as all its
// uses are known.
//
// A direct slot is an allocation that is only loaded and stored whole, and a
// candidate is any other allocation that may be promotable. A candidate is
// divided into pieces, each of which is a slot. A merge is a block argument or
// region result that joins a slot's values, like a phi. A sweep is one scan,
// plan and rewrite of a function.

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

/// Returns whether the address of `slot` has a use that the scan did not count
/// as direct.
static bool hasOtherUses(const Slot &slot) {
  Value address = slot.allocator->getResult(0);
  // If the ops were created in the order of the scan, the scan has followed the
  // whole use list. Walking it again would miss the cache in a large function.
  if (address.use_begin().getOperand() == slot.directUses)
    return false;
  uint32_t numDirect = slot.numSitesOrPiece;
  for ([[maybe_unused]] OpOperand &use : address.getUses())
    if (numDirect-- == 0)
      return true;
  return false;
}

/// Returns whether an op such as a call takes the address of `slot`. That is
/// the commonest reason why a slot stays in memory, and this test is far
/// quicker than the full analysis of a candidate.
static bool isCaptured(const Slot &slot, Dialects &dialects) {
  return llvm::any_of(slot.allocator->getResult(0).getUsers(),
                      [&](Operation *user) {
                        return dialects.classOf(user).capturesAddresses;
                      });
}

/// Plans the slots that have only direct uses, and leaves the others to become
/// candidates.
void Planner::planDirectSlots() {
  for (uint32_t index = 0, end = plan.slots.size(); index < end; ++index) {
    Slot &slot = plan.slots[index];
    // A retyped slot has taken the type of its accesses in place of its
    // declared aggregate type. A debug declaration may cover only some of its
    // bytes, which only the analysis of candidates handles.
    if (hasOtherUses(slot) ||
        (slot.isRetyped && slot.lastDeclaration != kNone)) {
      if (keepsAllRefusals || !isCaptured(slot, dialects))
        body.otherAllocators.push_back(slot.allocator);
    } else if (Refusal refusal = placer.place(index)) {
      refuse(slot.allocator, refusal);
    } else {
      slot.isPromoted = true;
    }
  }
}

/// MLIR's interfaces promote one slot of an op at a time, and may replace the
/// op or add accesses to its other slots. So a candidate that shares such an op
/// with a slot that is already planned is refused until the next sweep.
Refusal Planner::checkHookedOps(const Candidate &candidate) {
  bool isTaken = hookedOps.contains(candidate.allocator);
  for (const HookedUser &user : candidate.hooks->users)
    isTaken |= hookedOps.contains(user.op);
  if (!isTaken)
    return {};
  return {candidate.allocator, "it shares an op with a slot that can go first",
          /*mayChange=*/true};
}

/// Sorts the uses of `candidate` into the order of their ops, and records in
/// each op's `Transfer` which range of the uses belongs to that op.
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

/// Checks that each opaque piece, whose value cannot be converted, is copied
/// only to or from a whole piece of the same type.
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
      uint32_t access = plan.addAccess(op, piece.slot, node, kind);
      plan.accesses[access].isUnused =
          use.kind == UseKind::Load && op->use_empty();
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

/// Makes a slot of each piece that is promoted, and places the merges of all
/// those slots. If one is refused, none is promoted.
Refusal Planner::placePieces(Candidate &candidate) {
  uint32_t firstSlot = plan.slots.size(), firstMerge = plan.mergeSlots.size();
  ssa::Node home = body.findNode(candidate.slot.ptr.getParentBlock());
  if (home == kNone)
    return {candidate.allocator, "its address is defined outside the root op"};
  for (auto [index, piece] : llvm::enumerate(candidate.pieces)) {
    if (piece.staysInMemory)
      continue;
    piece.slot = plan.slots.size();
    Slot &slot = *plan.slots.append();
    slot = {.allocator = candidate.allocator, .type = piece.type, .home = home};
    slot.isPiece = true;
    slot.candidate = &candidate;
    slot.numSitesOrPiece = index;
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

/// Finishes the plan for `candidate`, whose pieces have just been chosen.
/// `refusal` is the result of that choice.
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

/// Splits `first` together with every candidate that a chain of copies connects
/// it to.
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

/// Refuses `candidate` if `refusal` is set. Otherwise plans it, once every
/// store of its address has been followed.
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
  // A candidate that is copied is split later, when as many as possible of the
  // candidates at the other ends of its copies are resolved.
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

  // Candidates that hold the address of another allocation are split first.
  // Following that address may reveal copies that join the allocation to a
  // later group.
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
