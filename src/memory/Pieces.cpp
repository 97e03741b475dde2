// Sums up how each piece of an allocation is accessed, and chooses the piece's
// type from that. A piece is a range of an allocation that becomes one SSA
// value. A field is a range that some op accesses as one value.

#include "src/memory/Pieces.h"

using namespace mlir;
using namespace slotbench;

namespace {

struct AccessSummary {
  /// The preferred type among the fields that cover exactly this piece.
  Type exactType;
  TypeFacts exactFacts;
  bool hasField = false;
  /// Whether its fields have several types, or some cover another range than
  /// the piece.
  bool isMixed = false;
  /// Whether some access can read one part of the piece without the rest.
  bool hasFinerField = false;
  bool hasOpaqueField = false, hasSpareBits = false;
  bool isCopiedOut = false, isCopiedIn = false;
  /// An op that works on the piece's bytes: a fill, or a copy of only a part of
  /// it.
  Operation *needsBytes = nullptr;
  Operation *pinnedBy = nullptr;
  /// The op to name in a refusal about types. It is an access of another type
  /// than the declared one, if there is any.
  Operation *access = nullptr;

  void addField(const Field &field, TypeFacts facts, const Piece &piece);
  void addUse(const Use &use, Piece &piece, Type declaredType);
};

} // namespace

/// Ranks the types that a piece could have. A vector is best, as it keeps
/// poison to single lanes, and then a pointer, as it keeps its provenance.
static int getPreference(TypeFacts facts) {
  return facts.isVector ? 3 : facts.isPointer ? 2 : !facts.isAggregate;
}

void AccessSummary::addField(const Field &field, TypeFacts facts,
                             const Piece &piece) {
  hasField = true;
  hasOpaqueField |= facts.isOpaque;
  hasSpareBits |= facts.hasSpareBits;
  if (field.offset != piece.offset || field.size != piece.size) {
    isMixed = true;
    hasFinerField |= field.offset > piece.offset ||
                     field.getEnd() < piece.getEnd() || facts.isVector;
    return;
  }
  if (exactType && exactType != field.type) {
    isMixed = true;
    hasFinerField |= facts.isVector || facts.isAggregate ||
                     exactFacts.isVector || exactFacts.isAggregate;
    if (getPreference(facts) <= getPreference(exactFacts))
      return;
  }
  exactType = field.type;
  exactFacts = facts;
}

void AccessSummary::addUse(const Use &use, Piece &piece, Type declaredType) {
  Operation *op = use.getOp();
  if (!access || use.type != declaredType)
    access = op;
  if (use.isPinned)
    pinnedBy = op;
  piece.isRead |= use.isSource() || use.kind == UseKind::Hooked;
  isCopiedOut |= use.kind == UseKind::CopyOut;
  isCopiedIn |= use.kind == UseKind::CopyIn || use.kind == UseKind::Fill;
  if (use.kind == UseKind::Fill ||
      (use.isCopy() &&
       (use.offset > piece.offset || use.getEnd() < piece.getEnd())))
    needsBytes = op;
}

static Refusal chooseType(Allocation &allocation, Piece &piece,
                          const AccessSummary &summary) {
  MemoryModel &model = *allocation.model;
  if (summary.pinnedBy)
    return {summary.pinnedBy,
            "this access is volatile, or its length is not a constant"};
  const Refusal unconvertible = {
      summary.access, "the type of this access cannot be converted to its own"};
  if (summary.isMixed && summary.hasSpareBits && !allocation.maySplit)
    return unconvertible;

  // A type that does not hold every bit, such as a padded struct, will do only
  // if no other access can read the missing bits.
  piece.type = summary.exactType;
  TypeFacts facts = summary.exactFacts;
  if (facts.isLossy && (summary.isMixed || summary.needsBytes ||
                        (summary.isCopiedIn && summary.isCopiedOut)))
    piece.type = Type();
  if (allocation.keepsType && piece.type != allocation.slot.elemType) {
    if (model.getFacts(allocation.slot.elemType).isLossy ||
        model.getDeclaredField(allocation).size != piece.size)
      return unconvertible;
    piece.type = allocation.slot.elemType;
    facts = model.getFacts(piece.type);
  }
  piece.isTyped = bool(piece.type);
  if (!piece.type) {
    if (allocation.maySplit && piece.isRead &&
        piece.size > model.getUntypedLimit())
      return {summary.access, "this op copies more of it than fits a value"};
    piece.type = model.getPlainType(
        allocation, piece.size,
        !summary.hasField || summary.hasFinerField || facts.isAggregate);
    facts = model.getFacts(piece.type);
  }

  piece.isOpaque = summary.hasOpaqueField || facts.isOpaque;
  if (piece.isOpaque && summary.needsBytes)
    return {summary.needsBytes,
            "this op works on its bytes, and its type has none to work on"};
  if (piece.isOpaque &&
      (summary.isMixed || (summary.hasField && !piece.isTyped)))
    return unconvertible;

  // A copy from memory into the piece becomes a load, and one poison byte makes
  // a whole loaded integer poison. So the load is of a vector of bytes if parts
  // of the piece can be read separately. A pointer is copied as a pointer,
  // since no other type keeps its provenance.
  bool isReadInParts =
      summary.hasFinerField || (summary.isCopiedOut && !facts.isPointer);
  piece.copyType = summary.isCopiedIn && isReadInParts && !piece.isOpaque
                       ? model.getPlainType(allocation, piece.size, true)
                       : piece.type;
  return {};
}

Refusal slotbench::choosePieceTypes(Allocation &allocation,
                                    ArrayRef<Field> fields) {
  MemoryModel &model = *allocation.model;
  SmallVector<AccessSummary, 8> summaries(allocation.pieces.size());
  auto summaryOf = [&](const Piece &piece) -> AccessSummary & {
    return summaries[&piece - allocation.pieces.data()];
  };
  for (const Field &field : fields) {
    if (!field.type)
      continue;
    TypeFacts facts = model.getFacts(field.type);
    for (Piece &piece : allocation.getPieces(field.offset, field.getEnd()))
      summaryOf(piece).addField(field, facts, piece);
  }
  for (const Use &use : allocation.uses)
    if (!use.isMarker())
      for (Piece &piece : allocation.getPieces(use.offset, use.getEnd()))
        summaryOf(piece).addUse(use, piece, allocation.slot.elemType);
  if (!allocation.variables.empty())
    model.addDescriptions(allocation);

  Refusal first;
  for (Piece &piece : allocation.pieces) {
    AccessSummary &summary = summaryOf(piece);
    if (!summary.access)
      summary.access = allocation.allocator;
    if (piece.size <= model.getUntypedLimit() || summary.exactType)
      piece.isRead |= !piece.descriptions.empty();
    piece.isRead |= bool(allocation.hooks);
    Refusal refusal = chooseType(allocation, piece, summary);
    piece.staysInMemory = bool(refusal);
    if (!first)
      first = refusal;
  }
  return first;
}

Refusal slotbench::makeWholePiece(Allocation &allocation) {
  if (!allocation.model) {
    Type type = allocation.slot.elemType;
    allocation.pieces.push_back({0, allocation.size, type, type,
                                 /*staysInMemory=*/false, /*isRead=*/true});
    return {};
  }

  Field declared = allocation.model->getDeclaredField(allocation);
  uint32_t size = declared.size;
  SmallVector<Field, 8> fields;
  if (declared.type)
    fields.push_back(declared);
  llvm::SmallDenseSet<Operation *, 4> copies;
  for (Use &use : allocation.uses) {
    if (use.isCopy() && !copies.insert(use.getOp()).second)
      return {use.getOp(), "this op copies it onto itself"};
    if (use.isMarker() || use.kind == UseKind::Hooked)
      continue;
    size = std::max(size, use.getEnd());
    if (use.type && (fields.empty() || use.type != fields.back().type ||
                     use.offset != fields.back().offset))
      fields.push_back({use.offset, use.size, use.type});
  }
  allocation.pieces.push_back({0, size});
  return choosePieceTypes(allocation, fields);
}
