// Cuts allocations into pieces, each of which becomes one SSA value. A field is
// a range that some op accesses, and the cuts are at the ends of the fields.
// The fields of each allocation are first passed on to the allocations that it
// is copied to or from, so that both sides of a copy are cut alike.

#include "src/fused/Splitter.h"
#include "src/memory/Pieces.h"

using namespace mlir;
using namespace slotbench;

/// Returns the limit on the number of accesses to pieces of `allocation`,
/// beyond which it is not split. An op that covers many pieces makes an access
/// to each, so the limit keeps the cost linear in the input.
static int64_t getMaxParts(const Allocation &allocation) {
  return 1024 + 32 * int64_t(allocation.uses.size());
}

void Splitter::addField(Candidate &candidate, Field field) {
  Member &member = members[candidate.member];
  if (field.size == 0 || member.budget < 0)
    return;
  if (!member.copies.empty()) {
    uint64_t place = uint64_t(candidate.member) << 32 | field.offset;
    if (!known.insert({place, field.size, field.type}).second)
      return;
    toSpread.emplace_back(&candidate, field);
  }
  member.fields.push_back(field);
  --member.budget;
}

void Splitter::addOwnFields(Candidate &candidate) {
  for (const Use &use : candidate.uses) {
    if (use.isMarker() || members[candidate.member].budget < 0)
      continue;
    scratch.clear();
    candidate.model->addFields(candidate, use, scratch);

    // If the allocation at the other end of a copy is already cut into pieces,
    // the range of each piece becomes a field of `candidate`.
    Transfer::Side other;
    if (use.isCopy())
      other = plan.getTransfer(use.site).otherSideOf(use);
    if (other.isPromoted() && other.getUses().size() == 1 &&
        other.getUses().front().size == use.size)
      other.candidate->forEachPart(
          other.getUses().front(), [&](PiecePart part) {
            bool isTyped = part.coversPiece() && part.piece->isTyped;
            scratch.push_back({use.offset + part.position, part.size,
                               isTyped ? part.piece->type : Type()});
          });
    for (Field field : scratch)
      addField(candidate, field);
  }
}

void Splitter::spreadAlong(const Use &copy, Field field) {
  uint32_t begin = std::max(field.offset, copy.offset);
  uint32_t end = std::min(field.getEnd(), copy.getEnd());
  Type type = end - begin == field.size ? field.type : Type();
  if (begin >= end || (!type && end - begin == copy.size))
    return;
  const Transfer::Side &other = plan.getTransfer(copy.site).otherSideOf(copy);
  addField(*other.candidate,
           {other.getUses().front().offset + (begin - copy.offset), end - begin,
            type});
}

void Splitter::spread(Candidate &candidate, Field field) {
  Member &member = members[candidate.member];
  auto spreadAlongAll = [&](ArrayRef<const Use *> copies) {
    for (const Use *copy : copies)
      spreadAlong(*copy, field);
  };
  if (!member.tree)
    return spreadAlongAll(member.copies);
  // Only a copy that contains an end of the field gains a new cut from it.
  for (uint32_t end : {field.offset, field.getEnd() - 1}) {
    for (const auto *copy : member.tree->getContaining(end)) {
      if (--member.budget < 0)
        return;
      spreadAlongAll(copy->value());
    }
  }
}

void Splitter::findFields(ArrayRef<Candidate *> group) {
  members.clear();
  treeAllocator.Reset();
  known.clear();
  members.resize(group.size());
  for (auto [index, candidate] : llvm::enumerate(group)) {
    candidate->member = index;
    Member &member = members[index];
    member.budget = 4 * getMaxParts(*candidate);
    for (const Use &use : candidate->uses) {
      if (!use.isCopy() || use.size == 0)
        continue;
      Transfer &transfer = plan.getTransfer(use.site);
      const Transfer::Side &other = transfer.otherSideOf(use);
      if (other.candidate &&
          other.candidate->state == Candidate::State::InGroup &&
          !use.isPinned && other.getUses().size() == 1 &&
          transfer.sideOf(use).getUses().size() == 1)
        member.copies.push_back(&use);
    }
    constexpr size_t maxCopiesToScan = 8;
    if (member.copies.size() <= maxCopiesToScan)
      continue;
    member.tree = std::make_unique<CopyTree>(treeAllocator);
    for (const Use *copy : member.copies)
      member.tree->insert(copy->offset, copy->getEnd() - 1, copy);
    member.tree->create();
  }

  for (Candidate *candidate : group)
    addOwnFields(*candidate);
  while (!toSpread.empty()) {
    auto [candidate, field] = toSpread.pop_back_val();
    spread(*candidate, field);
  }
}

void Splitter::makePieces(Candidate &candidate,
                          SmallVectorImpl<Field> &fields) {
  // A stable order keeps the choice among equal types the same on every run.
  llvm::stable_sort(fields, [](const Field &left, const Field &right) {
    return left.offset < right.offset;
  });
  fields.erase(llvm::unique(fields,
                            [](const Field &left, const Field &right) {
                              return left.offset == right.offset &&
                                     left.size == right.size &&
                                     left.type == right.type;
                            }),
               fields.end());
  cuts.clear();
  for (const Field &field : fields)
    cuts.append({field.offset, field.getEnd()});
  llvm::sort(cuts);
  cuts.erase(llvm::unique(cuts), cuts.end());

  // `coveredEnd` is the furthest end of the fields that start before the
  // current cut, and `indivisibleEnd` that of those among them that may not be
  // cut.
  uint32_t coveredEnd = 0, indivisibleEnd = 0, lastCut = 0;
  const Field *next = fields.begin();
  for (uint32_t cut : cuts) {
    for (; next != fields.end() && next->offset < cut; ++next) {
      coveredEnd = std::max(coveredEnd, next->getEnd());
      if (next->getEnd() > cut && next->type &&
          candidate.model->getFacts(next->type).isIndivisible())
        indivisibleEnd = std::max(indivisibleEnd, next->getEnd());
    }
    if (cut < indivisibleEnd)
      continue;
    if (coveredEnd > lastCut)
      candidate.pieces.push_back({lastCut, cut - lastCut});
    lastCut = cut;
  }
}

/// A load or a store cannot be rewritten in part. So if one piece that it
/// covers stays in memory, this makes the others stay too.
static void keepWholeAccesses(Allocation &allocation) {
  MutableArrayRef<Piece> pieces = allocation.pieces;
  llvm::BitVector joinsPrevious(pieces.size());
  for (const Use &use : allocation.uses) {
    ArrayRef<Piece> covered = allocation.getPieces(use.offset, use.getEnd());
    if (use.type && !covered.empty())
      joinsPrevious.set(covered.begin() - pieces.begin() + 1,
                        covered.end() - pieces.begin());
  }
  for (size_t index = 1; index < pieces.size(); ++index)
    pieces[index].staysInMemory |=
        joinsPrevious[index] && pieces[index - 1].staysInMemory;
  for (size_t index = pieces.size() - 1; index > 0; --index)
    pieces[index - 1].staysInMemory |=
        joinsPrevious[index] && pieces[index].staysInMemory;
}

Refusal Splitter::cut(Candidate &candidate) {
  Member &member = members[candidate.member];
  makePieces(candidate, member.fields);
  int64_t numParts = 0;
  for (const Use &use : candidate.uses)
    if (use.kind != UseKind::LifetimeEnd)
      numParts += std::ssize(candidate.getPieces(use.offset, use.getEnd()));
  if (member.budget < 0 || numParts > getMaxParts(candidate))
    return {candidate.allocator, "it would be cut into too many pieces"};

  Refusal refusal = choosePieceTypes(candidate, member.fields);
  if (!refusal)
    return {};
  // An allocation that is copied onto itself is promoted wholly or not at all,
  // since the parts of that copy that stayed could not be put in the right
  // order.
  bool copiesOntoItself = llvm::any_of(candidate.uses, [&](const Use &use) {
    return use.isCopy() &&
           plan.getTransfer(use.site).otherSideOf(use).candidate == &candidate;
  });
  keepWholeAccesses(candidate);
  if (copiesOntoItself || !candidate.model->canKeepPart(candidate) ||
      llvm::all_of(candidate.pieces,
                   [](const Piece &piece) { return piece.staysInMemory; }))
    return refusal;
  candidate.partlyStays = true;
  return {};
}
