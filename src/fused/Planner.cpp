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

/// Marks the slots that have only direct uses as promoted, and leaves the
/// others to become candidates. Returns whether the body has any candidate.
bool Planner::selectDirectSlots() {
  bool hasCandidates = !body.otherAllocators.empty();
  for (Slot &slot : plan.slots) {
    // A retyped slot has taken the type of its accesses in place of its
    // declared aggregate type. A debug declaration may cover only some of its
    // bytes, which only the analysis of candidates handles.
    slot.isPromoted = !hasOtherUses(slot) &&
                      !(slot.isRetyped && slot.lastDeclaration != kNone);
    slot.needsCandidate =
        !slot.isPromoted && (keepsAllRefusals || !isCaptured(slot, dialects));
    hasCandidates |= slot.needsCandidate;
  }
  return hasCandidates;
}

void Planner::placeDirectSlots() {
  for (uint32_t index = 0; index < plan.numDirectSlots; ++index) {
    Slot &slot = plan.slots[index];
    if (Refusal refusal = slot.isPromoted ? placer.place(index) : Refusal()) {
      slot.isPromoted = false;
      refuse(slot.allocator, refusal);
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

/// Finishes the plan for `candidate`, whose pieces have just been chosen.
/// `refusal` is the result of that choice.
void Planner::planPieces(Candidate &candidate, Refusal refusal) {
  if (!refusal)
    refusal = piecePlanner.add(candidate);
  if (refusal)
    return refuse(candidate, refusal);
  if (candidate.state == State::Released)
    spare.push_back(&candidate);
  if (candidate.hooks) {
    hookedOps.insert(candidate.allocator);
    for (const HookedUser &user : candidate.hooks->users)
      hookedOps.insert(user.op);
  }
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

  // A candidate that is copied is split later, when as many as possible of the
  // candidates at the other ends of its copies are resolved.
  bool isDeferred =
      candidate.maySplit &&
      llvm::any_of(candidate.uses, [](const Use &use) { return use.isCopy(); });
  piecePlanner.orderUses(candidate, isDeferred);
  if (!candidate.maySplit)
    return planPieces(candidate, makeWholePiece(candidate));
  candidate.state = State::Resolved;
  if (!isDeferred)
    planGroup(candidate);
}

void Planner::followWokenAddresses() {
  Refusal refusal;
  while (Candidate *owner = tracker.followNextWoken(refusal))
    advance(*owner, refusal);
}

void Planner::addCandidate(Operation *allocator, MemorySlot slot) {
  if (spare.empty()) {
    if (numCandidates == candidates.size())
      candidates.push_back(std::make_unique<Candidate>());
    spare.push_back(candidates[numCandidates++].get());
  }
  Candidate &candidate = *spare.back();
  candidate.reset(allocator, slot);
  candidate.state = State::Waiting;
  candidate.numWaiting = 0;
  if (Refusal refusal = resolver.resolve(candidate, maySplit))
    return refuse(allocator, refusal);
  spare.pop_back();
  advance(candidate, tracker.followStores(candidate));
  followWokenAddresses();
}

void Planner::addCandidates(Operation *allocator) {
  SmallVector<MemorySlot, 1> slots = getSlots(allocator, dialects);
  if (slots.empty())
    refuse(allocator,
           {allocator, "its dialect does not offer it for promotion"});
  for (MemorySlot slot : slots)
    addCandidate(allocator, slot);
}

void Planner::planAll() {
  refused.clear();
  placer.reset();
  bool hasCandidates = selectDirectSlots();
  if (!hasCandidates)
    body.dropIndices();
  placeDirectSlots();
  if (!hasCandidates)
    return;

  numCandidates = 0;
  spare.clear();
  tracker.reset();
  hookedOps.clear();
  for (Operation *allocator : body.otherAllocators)
    addCandidates(allocator);
  // A slot that holds the address of a waiting candidate goes next, so that few
  // candidates wait at any one time.
  for (uint32_t index = 0; index < plan.numDirectSlots; ++index) {
    for (tracker.holders.push_back(index); !tracker.holders.empty();) {
      Slot &slot = plan.slots[tracker.holders.pop_back_val()];
      if (!slot.needsCandidate)
        continue;
      slot.needsCandidate = false;
      addCandidates(slot.allocator);
    }
  }

  // Candidates that hold the address of another allocation are split first.
  // Following that address may reveal copies that join the allocation to a
  // later group.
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
