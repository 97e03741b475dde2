// Rewrites loads, stores, copies and fills of promoted memory. Each moves data
// from a source to a target, either of which is an SSA value, a repeated byte,
// promoted pieces, or memory that is not promoted. A piece is a range of an
// allocation that becomes one SSA value, and a part is the overlap of an access
// with a piece. The data is kept as a list of fragments, which are ranges of
// SSA values, and ops are built only where a value of some type is needed.

#include "src/memory/AccessRewriter.h"

using namespace mlir;
using namespace slotbench;

Value AccessRewriter::getUndefined(Operation *allocator, Type type) {
  Value address = allocator->getResult(0);
  Block *block = allocator->getBlock();
  Value &value = undefinedValues[{block, address.getType(), type}];
  if (!value) {
    OpBuilder::InsertionGuard guard(editor.builder);
    dialects.setInsertionPointToTop(editor.builder, block);
    value = editor.addHelper(dialects.getMemoryModel(address)->createUndefined(
        editor, allocator->getLoc(), type));
  }
  return value;
}

Value AccessRewriter::getUndefined(Allocation &allocation, Type type) {
  return allocation.isForeign ? hooks.getDefault(allocation)
                              : getUndefined(allocation.allocator, type);
}

Value AccessRewriter::getValue(Allocation &allocation, const Piece &piece,
                               Content content) {
  if (!content.value)
    return getUndefined(allocation, piece.type);
  if (content.isValueOf(piece.type))
    return content.value;
  return allocation.model->assemble(editor, content.value.getLoc(), piece.type,
                                    Fragment{content, 0, piece.size},
                                    /*keepsUnitsApart=*/true);
}

void AccessRewriter::describe(Allocation &allocation, const Piece &piece,
                              Content content, Location location) {
  if (!content.value || !piece.isRead)
    return;
  MemoryModel &model = *allocation.model;
  for (const Description &description : piece.descriptions) {
    bool isWhole = description.size == piece.size;
    if (!isWhole && piece.isOpaque)
      continue;
    Type type = isWhole
                    ? piece.type
                    : model.getPlainType(allocation, description.size, false);
    Fragment fragment = {content.dropFront(description.offset), 0,
                         description.size};
    dialects.classOf(description.record)
        .dialect->describe(
            editor, description.record, description.expression,
            model.assemble(editor, location, type, fragment, false));
  }
}

void AccessRewriter::begin(Operation *access, UseKind useKind,
                           uint32_t totalSize) {
  op = access;
  kind = useKind;
  size = totalSize;
  observedBy = nullptr;
  sources.clear();
  written.clear();
  editor.builder.setInsertionPoint(op);
  if (kind == UseKind::Store)
    sources.push_back({{{op->getOperand(0), 0}, 0, size}});
  else if (kind == UseKind::Fill)
    sources.push_back({{{op->getOperand(1), Content::kRepeated}, 0, size}});
}

void AccessRewriter::read(Allocation &allocation, const PiecePart &part,
                          Content content) {
  if (!content.value && allocation.isForeign)
    content = {hooks.getDefault(allocation)};
  Type type = part.coversPiece() ? part.piece->type : Type();
  sources.push_back(
      {{content.dropFront(part.offset), part.position, part.size}, type});
}

/// Returns the data that the current op writes to `part`. Any of it that does
/// not come from a promoted piece is loaded from memory.
Fragments AccessRewriter::gather(Allocation &allocation,
                                 const PiecePart &part) {
  Fragments fragments;
  uint32_t done = 0;
  auto loadUpTo = [&](uint32_t end) {
    if (done == end)
      return;
    Field field = {part.position + done, end - done};
    field.type =
        field.size == part.piece->size
            ? part.piece->copyType
            : allocation.model->getPlainType(allocation, field.size, true);
    for (Fragment loaded :
         allocation.model->loadFromSource(editor, op, field)) {
      loaded.position += part.offset + done;
      append(fragments, loaded);
    }
  };
  forEachOverlap(sources, part.position, part.size,
                 [&](Fragment overlap, const Source &) {
                   loadUpTo(overlap.position);
                   done = overlap.getEnd();
                   overlap.position += part.offset;
                   append(fragments, overlap);
                 });
  loadUpTo(part.size);
  return fragments;
}

Content AccessRewriter::write(Allocation &allocation, const PiecePart &part,
                              Content before) {
  const Piece &piece = *part.piece;
  written.emplace_back(part.position, part.position + part.size);
  if (!piece.isRead)
    return {};
  if (!before.value && allocation.isForeign && !part.coversPiece())
    before = {hooks.getDefault(allocation)};

  Fragments fragments;
  append(fragments, {before, 0, part.offset});
  for (const Fragment &fragment : gather(allocation, part))
    append(fragments, fragment);
  uint32_t end = part.offset + part.size;
  append(fragments, {before.dropFront(end), end, piece.size - end});

  Content content;
  if (fragments.size() == 1 && fragments.front().size == piece.size)
    content = fragments.front();
  else if (!fragments.empty())
    content = {allocation.model->assemble(editor, op->getLoc(), piece.type,
                                          fragments, /*keepsUnitsApart=*/true)};
  describe(allocation, piece, content, op->getLoc());
  if (allocation.hooks && allocation.hooks->isObserved) {
    observedBy = allocation.hooks.get();
    hooks.noteWrite(*observedBy, op, getValue(allocation, piece, content));
  }
  return content;
}

/// Writes a range of the current op's data to its target, which stays in
/// memory.
void AccessRewriter::transferRange(Allocation &allocation, uint32_t begin,
                                   uint32_t end) {
  MemoryModel &model = *allocation.model;
  uint32_t done = begin;
  auto repeatUpTo = [&](uint32_t position) {
    if (done < position)
      model.repeatOnRange(editor, op, done, position - done);
  };
  if (kind != UseKind::Fill)
    forEachOverlap(
        sources, begin, end - begin,
        [&](Fragment overlap, const Source &source) {
          uint32_t position = begin + std::exchange(overlap.position, 0);
          repeatUpTo(position);
          done = position + overlap.size;
          Type type = source.type && overlap.size == source.size
                          ? source.type
                          : model.getPlainType(allocation, overlap.size, true);
          Fragments data;
          append(data, overlap);
          model.storeToTarget(editor, op, {position, overlap.size, type}, data);
        });
  repeatUpTo(end);
}

void AccessRewriter::end(Allocation &allocation) {
  if (kind == UseKind::Load) {
    Fragments fragments;
    for (const Source &source : sources)
      append(fragments, source);
    Type type = op->getResult(0).getType();
    editor.replace(op, allocation.model->assemble(editor, op->getLoc(), type,
                                                  fragments, false));
    return;
  }
  if (kind != UseKind::Store) {
    uint32_t done = 0;
    written.emplace_back(size, size);
    for (auto [begin, end] : written) {
      if (done < begin)
        transferRange(allocation, done, begin);
      done = end;
    }
  }
  if (observedBy)
    observedBy->removed.push_back(op);
  else
    editor.erase(op);
}

Value AccessRewriter::rewriteHooked(Allocation &allocation, const Use &use,
                                    Content before, bool isReachable) {
  const Piece &piece = allocation.pieces.front();
  HookedUser &user = allocation.hooks->users[use.position];
  Location location = user.op->getLoc();
  Block *block = user.op->getBlock();
  Block::iterator next = std::next(user.op->getIterator());
  editor.builder.setInsertionPoint(user.op);
  Value stored = hooks.rewriteAccess(
      allocation, user, getValue(allocation, piece, before), isReachable);
  editor.builder.setInsertionPoint(block, next);
  if (!piece.descriptions.empty())
    describe(allocation, piece, {stored}, location);
  return stored;
}

void AccessRewriter::announce(Allocation &allocation, const Piece &piece,
                              BlockArgument argument) {
  dialects.setInsertionPointToTop(editor.builder, argument.getOwner());
  if (!piece.descriptions.empty())
    describe(allocation, piece, {argument}, argument.getLoc());
  if (allocation.isForeign)
    cast<PromotableAllocationOpInterface>(allocation.allocator)
        .handleBlockArgument(allocation.slot, argument, editor.builder);
}

void AccessRewriter::eraseWithUses(Operation *address) {
  for (Value result : address->getResults()) {
    if (result.use_empty())
      continue;
    editor.builder.setInsertionPoint(address);
    if (MemoryModel *model = dialects.getMemoryModel(result))
      editor.builder.replaceAllUsesWith(
          result,
          model->createUndefined(editor, address->getLoc(), result.getType()));
    else
      result.dropAllUses();
  }
  editor.erase(address);
}

void AccessRewriter::removeUsers(Allocation &allocation) {
  if (!allocation.partlyStays)
    for (const Use &use : allocation.uses)
      if (use.isMarker())
        editor.erase(use.getOp());
  for (const AddressUse &variable : allocation.variables)
    editor.erase(variable.operand->getOwner());
  if (allocation.hooks)
    hooks.removeUsers(allocation);
  for (Operation *view : llvm::reverse(allocation.discarded))
    eraseWithUses(view);
}

void AccessRewriter::finish() {
  undefinedValues.clear();
  editor.eraseUnusedHelpers();
}

void AccessRewriter::removeAllocator(Allocation &allocation) {
  if (!allocation.isForeign)
    return eraseWithUses(std::exchange(allocation.allocator, nullptr));
  if (Value address = allocation.slot.ptr;
      allocation.model && !address.use_empty()) {
    editor.builder.setInsertionPointAfterValue(address);
    editor.builder.replaceAllUsesWith(
        address, allocation.model->createUndefined(editor, address.getLoc(),
                                                   address.getType()));
  }
  hooks.complete(allocation);
}
