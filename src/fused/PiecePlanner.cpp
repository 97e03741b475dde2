// Lists the reads and writes of each piece of a candidate allocation. A piece
// is a range of the allocation that becomes one SSA value, and is a slot of the
// plan.
//
// Most ops load or store exactly one piece, in the piece's type. The op's entry
// in `BodyPlan::accesses`, which is called its site, then serves as the access.
// Any other op gets a `Transfer`, and one more access for each piece that it
// reads or writes.

#include "src/fused/PiecePlanner.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;

/// Makes `use` a part of the source or the target of its op's transfer.
Transfer &PiecePlanner::addToTransfer(Candidate &candidate, const Use &use) {
  uint32_t index = &use - candidate.uses.data();
  Transfer &transfer = plan.getTransfer(use.site);
  Transfer::Side &side = transfer.sideOf(use);
  if (side.candidate != &candidate)
    side = {&candidate, index};
  side.endUse = std::max(side.endUse, index + 1);
  return transfer;
}

void PiecePlanner::orderUses(Candidate &candidate, bool isDeferred) {
  for (Use &use : candidate.uses)
    use.site = tracker.findSite(use.getOp());
  llvm::sort(candidate.uses, [](const Use &left, const Use &right) {
    return std::tuple(left.site, left.kind, left.position) <
           std::tuple(right.site, right.kind, right.position);
  });
  // An address that is stored to a deferred candidate finds it through the
  // store's transfer, and has it planned early.
  for (const Use &use : candidate.uses) {
    if (!use.isCopy() && !(isDeferred && use.kind == UseKind::Store))
      continue;
    Transfer &transfer = addToTransfer(candidate, use);
    if (isDeferred && transfer.firstWaiting != kNone && !use.isSource())
      tracker.awaited.push_back(&candidate);
  }
}

/// Checks that each opaque piece, whose value cannot be converted, is copied
/// only to or from a whole piece of the same type.
Refusal PiecePlanner::checkCopies(Candidate &candidate) {
  for (const Use &use : candidate.uses) {
    if (!use.isCopy())
      continue;
    const Transfer::Side &other = plan.getTransfer(use.site).otherSideOf(use);
    if (!other.isPromoted() && other.candidate != &candidate)
      continue;
    bool fits = true;
    candidate.forEachPart(use, [&](PiecePart part) {
      Use range = other.getUses().front();
      range.offset += part.position;
      range.size = part.size;
      other.candidate->forEachPart(range, [&](PiecePart opposite) {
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

/// Returns the piece that `use` loads or stores whole and in its own type, if
/// rewriting the op needs no conversion, debug record or interface method.
static const Piece *getExactPiece(Candidate &candidate, const Use &use) {
  bool isLoad = use.kind == UseKind::Load;
  if ((!isLoad && use.kind != UseKind::Store) || candidate.hooks)
    return nullptr;
  ArrayRef<Piece> pieces = candidate.getPieces(use.offset, use.getEnd());
  if (pieces.size() != 1)
    return nullptr;
  const Piece &piece = pieces.front();
  Value value = isLoad ? use.getOp()->getResult(0) : use.getOp()->getOperand(0);
  bool isExact = value.getType() == piece.type && use.type == piece.type &&
                 use.offset == piece.offset && use.size == piece.size;
  return isExact && !piece.staysInMemory &&
                 (isLoad || piece.descriptions.empty())
             ? &piece
             : nullptr;
}

void PiecePlanner::addTransferAccesses(Candidate &candidate, const Use &use) {
  hasTransfers = true;
  Transfer::Side &side = addToTransfer(candidate, use).sideOf(use);
  if (&use == &candidate.uses[side.firstUse])
    side.firstAccess = plan.accesses.size();
  auto add = [&, op = use.getOp(),
              node = ssa::Node(plan.accesses[use.site].node)](
                 const Piece &piece, OpKind kind) {
    uint32_t access = plan.addAccess(op, piece.slot, node, kind);
    plan.accesses[access].isUnused =
        use.kind == UseKind::Load && op->use_empty();
  };
  if (use.kind == UseKind::Hooked) {
    const HookedUser &user = candidate.hooks->users[use.position];
    if (user.reads)
      add(candidate.pieces.front(), OpKind::Load);
    if (user.stores)
      add(candidate.pieces.front(), OpKind::Store);
  } else {
    candidate.forEachPart(use, [&, isSource = use.isSource()](PiecePart part) {
      if (isSource || keepsOldContent(part))
        add(*part.piece, OpKind::Load);
      if (!isSource)
        add(*part.piece, OpKind::Store);
    });
  }
  side.endAccess = plan.accesses.size();
}

void PiecePlanner::addAccesses(Candidate &candidate) {
  hasTransfers = false;
  toWake.clear();
  for (const Use &use : candidate.uses) {
    Access site = plan.accesses[use.site];
    if (use.kind == UseKind::LifetimeStart)
      for (const Piece &piece : candidate.pieces)
        if (piece.isRead && !piece.staysInMemory)
          plan.addAccess(use.getOp(), piece.slot, site.node,
                         OpKind::LifetimeStart);
    if (use.isMarker())
      continue;

    if (!use.isSource() && site.hasTransfer() &&
        plan.transfers[site.slot].firstWaiting != kNone)
      toWake.push_back(site.slot);
    if (const Piece *piece = getExactPiece(candidate, use))
      plan.linkSite(use.site, piece->slot,
                    use.isSource() ? OpKind::Load : OpKind::Store);
    else
      addTransferAccesses(candidate, use);
  }
}

/// Makes a slot of each piece that does not stay in memory, and places the
/// merges (phis) of all those slots.
Refusal PiecePlanner::place(Candidate &candidate) {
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

/// Turns the pieces of `candidate` into slots that do not refer to it, and
/// lists the ops that must be erased with it.
void PiecePlanner::release(Candidate &candidate) {
  candidate.state = Candidate::State::Released;
  for (const Piece &piece : candidate.pieces)
    plan.slots[piece.slot].isPiece = false;
  for (const Use &use : candidate.uses)
    if (use.isMarker())
      plan.releasedUsers.push_back(use.getOp());
  llvm::append_range(plan.releasedUsers, llvm::reverse(candidate.discarded));
  plan.releasedAllocators.push_back(candidate.allocator);
}

Refusal PiecePlanner::add(Candidate &candidate) {
  if (Refusal refusal = checkCopies(candidate))
    return refusal;
  Refusal refusal = place(candidate);
  if (refusal && candidate.hooks && candidate.hooks->dropNeedlessReads())
    refusal = place(candidate);
  if (refusal)
    return refusal;

  for (uint32_t transfer : toWake)
    tracker.wake(plan.transfers[transfer]);
  if (hasTransfers || candidate.hooks || candidate.partlyStays ||
      !candidate.variables.empty()) {
    candidate.state = Candidate::State::Promoted;
    plan.promoted.push_back(&candidate);
  } else {
    release(candidate);
  }
  return {};
}
