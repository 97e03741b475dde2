// The statements of a random program that work on byte buffers, which are
// `llvm.alloca`s that are accessed by ranges of bytes.

#include "generators/random/ByteBuffers.h"
#include "generators/emit/Intrinsics.h"
#include "generators/random/Scalars.h"

using namespace llvm;

namespace slotbench::gen {

std::unique_ptr<Feature> createByteBuffers(RandomProgram &host) {
  return std::make_unique<ByteBuffers>(host);
}

ByteBuffers::ByteBuffers(RandomProgram &host)
    : Feature(host), target(host.getTarget()), hasOnlySlots(random.oneIn(2)),
      hasPoison(random.oneIn(2)) {
  statements = {&ByteBuffers::read, &ByteBuffers::read, &ByteBuffers::write};
  for (auto statement :
       {hasPoison ? &ByteBuffers::writePoison : &ByteBuffers::readBitField,
        &ByteBuffers::declare, &ByteBuffers::movePart, &ByteBuffers::moveWhole,
        &ByteBuffers::fill, &ByteBuffers::copyBytes, &ByteBuffers::copyBytes,
        &ByteBuffers::chooseAddress, &ByteBuffers::holdAddress,
        &ByteBuffers::keepInMemory, &ByteBuffers::restartLifetime})
    if (random.oneIn(2))
      statements.insert(statements.end(), 1 + random.below(2), statement);
  hasPoison = is_contained(statements, &ByteBuffers::writePoison);
  // A program that copies poison bytes has no pointers in its buffers. Only a
  // pointer type keeps provenance, so a promoter has to copy the bytes of a
  // pointer as one value, as LLVM does, and poison in some of them would spread
  // to the rest.
  hasPointers =
      !hasPoison || !is_contained(statements, &ByteBuffers::copyBytes);
}

/// Declares most buffers in the entry block, since an `llvm.alloca` is promoted
/// only there.
void ByteBuffers::beginFunction() {
  for (uint64_t count = 2 + random.below(2); count > 0; --count)
    declare();
}

void ByteBuffers::writeStatement() { (this->*random.pick(statements))(); }

void ByteBuffers::endVariables(size_t count) {
  for (const Buffer &buffer : drop_begin(buffers, count)) {
    for (int reads = 0; reads < 2; ++reads)
      if (std::optional<Part> part = pickReadablePart(buffer))
        host.observe(load(buffer, *part));
    if (buffer.hasMarkers)
      emitLifetimeMarker(program, "end", buffer.allocation);
  }
  buffers.resize(count);
}

void ByteBuffers::declare() {
  Buffer buffer;
  buffer.style = Style(random.below(hasOnlySlots ? 2 : 4));
  if (!buffers.empty() && random.oneIn(3)) {
    buffer.layout = pickRecent(buffers).layout;
  } else if (buffer.style == Style::Union && random.oneIn(2)) {
    buffer.layout = &layouts.emplace_back(
        layOutArray(layOutScalar(i8, target), 1 + random.below(24)));
  } else if (random.oneIn(buffer.style == Style::Prefix ? 5 : 1)) {
    buffer.layout = &layouts.emplace_back(pickAggregate(0));
    while (layouts.back().size > kMaxSize)
      layouts.back() = pickAggregate(0);
  } else {
    Type type = pickAccessType(16);
    buffer.layout = &layouts.emplace_back(
        layOutScalar(type == "i24" || random.oneIn(4) ? i64 : type, target));
  }
  buffer.alignment =
      random.oneIn(3) ? 1 << random.below(5) : buffer.layout->alignment;
  buffer.readable = pickReadableBytes(*buffer.layout, buffer.style);
  buffer.hasMarkers = is_contained(statements, &ByteBuffers::restartLifetime) &&
                      random.oneIn(2);
  buffer.mayBeUnpromotable = random.oneIn(3);

  buffer.address = buffer.allocation = program.allocateAligned(
      buffer.layout->type, buffer.alignment, target.stackPointer);
  if (target.stackPointer != pointerType)
    buffer.address =
        emitAddressSpaceCast(program, buffer.allocation, pointerType);
  if (buffer.hasMarkers)
    emitLifetimeMarker(program, "start", buffer.allocation);
  if (host.hasDebugScope() && random.oneIn(2))
    emitDebugDeclare(program, buffer.allocation, buffer.layout->size);
  repair(buffer, buffer.readable);
  buffers.push_back(buffer);
}

void ByteBuffers::read() {
  Buffer buffer = pickRecent(buffers);
  if (std::optional<Part> part = pickReadablePart(buffer))
    host.observeAndKeep(load(buffer, *part));
}

/// Reads a bit-field as C does: the load includes unwritten bytes, and a mask
/// drops them.
void ByteBuffers::readBitField() {
  Buffer buffer = pickRecent(buffers);
  if (buffer.style == Style::Whole || buffer.layout->size < 4)
    return read();
  Part part = {i32, pickOffset(buffer, 4)};
  uint32_t mask = 0;
  for (unsigned byte = 0; byte < 4; ++byte)
    if (isReadable(buffer, {i8, part.offset + byte}))
      mask |= 0xFFU << 8 * (target.isBigEndian ? 3 - byte : byte);
  Value word = load(buffer, part);
  host.observeAndKeep(
      program.binary(ops::bitAnd, word, program.constant(int32_t(mask))));
}

void ByteBuffers::write() {
  Buffer buffer = pickRecent(buffers);
  Part part = pickPart(buffer);
  store(host.pickValue(part.type), buffer, part);
}

void ByteBuffers::writePoison() {
  Buffer buffer = pickRecent(buffers);
  if (random.oneIn(2)) {
    Type type = buffer.layout->type;
    storeAt(program.op(type, "llvm.mlir.poison : ", type), buffer.address,
            buffer.alignment);
    return repair(buffer, buffer.readable);
  }
  Part part = pickPart(buffer);
  store(program.op(part.type, "llvm.mlir.poison : ", part.type), buffer, part);
  repair(buffer, bytesOf(part));
}

/// Loads some bytes, which may be undefined, and stores the value unchanged.
void ByteBuffers::movePart() {
  Buffer from = pickRecent(buffers), to = pickRecent(buffers);
  Part source = pickPart(from);
  unsigned size = target.sizeOf(source.type);
  if (to.style == Style::Whole || size > to.layout->size)
    return write();
  Part part = {source.type, pickOffset(to, size)};
  store(load(from, source), to, part);
  if (!isReadable(from, source))
    repair(to, bytesOf(part));
}

/// Loads a whole buffer as its declared type, and stores the value with some
/// fields changed.
void ByteBuffers::moveWhole() {
  Buffer from = pickRecent(buffers), to = pickRecent(buffers);
  const TypeLayout &layout = *from.layout;
  if (layout.size > to.layout->size ||
      (hasOnlySlots && to.layout != from.layout))
    to = from;
  Value whole = loadAt(from.address, layout.type, from.alignment);
  ByteSet clobbered = bytesAt(0, layout.size);
  for (const Field &field : layout.fields) {
    Part part = {field.type, field.offset};
    bool isReplaced = random.oneIn(2 * layout.fields.size());
    if (isReplaced)
      whole = insertField(whole, host.pickValue(field.type), field);
    if (isReplaced || isReadable(from, part))
      clobbered &= ~bytesOf(part);
  }
  unsigned offset = pickOffset(to, layout.size);
  storeAt(whole, addressOf(to, {i8, offset}), alignmentAt(to, offset));
  repair(to, clobbered << offset);
}

void ByteBuffers::fill() {
  Buffer buffer = pickRecent(buffers);
  unsigned size = buffer.layout->size;
  if (random.oneIn(2))
    size = random.below(size + 1);
  Value pointer = addressOf(buffer, {i8, pickOffset(buffer, size)});
  Value byte =
      random.oneIn(2)
          ? host.pickValue(i8)
          : program.constant(random.pick(ArrayRef({0, 0, -1, 77})), i8);
  emitMemset(program, {pointer.id}, byte, size);
}

void ByteBuffers::copyBytes() {
  Buffer from = pickRecent(buffers), to = pickRecent(buffers);
  unsigned size = std::min(from.layout->size, to.layout->size);
  // Often copy 4 bytes less than the whole. For a struct such as `(i32, i64)`,
  // that is its whole size under another data layout, so a promoter that
  // assumes the wrong layout is caught.
  if (size > 4 && random.oneIn(3))
    size -= 4;
  else if (random.oneIn(3))
    size = 1 + random.below(size);
  unsigned fromOffset = pickOffset(from, size), toOffset = pickOffset(to, size);
  copy(to, toOffset, from, fromOffset, size);
  repair(to, (~from.readable >> fromOffset & bytesAt(0, size)) << toOffset);
}

/// Accesses a buffer through a `select`, or a block argument, of two addresses.
void ByteBuffers::chooseAddress() {
  Buffer first = pickRecent(buffers), second = pickRecent(buffers);
  std::optional<Part> part = pickReadablePart(first);
  if (hasOnlySlots || !part || target.sizeOf(part->type) > second.layout->size)
    return read();
  Part other = {part->type, pickOffset(second, target.sizeOf(part->type))};
  if (!isReadable(second, other))
    return read();
  Value condition = host.pickCondition();
  Value chosen = addressOf(first, *part);
  if (program.canAddBlocks() && random.oneIn(2)) {
    Block arm = program.newBlock(), join = program.newBlock();
    program.branch(condition, arm, {join, chosen});
    program.beginBlock(arm);
    if (random.oneIn(2))
      write();
    program.branch({join, addressOf(second, other)});
    chosen = program.newValue(pointerType);
    program.beginBlock(join, chosen);
  } else {
    chosen = program.select(condition, chosen, addressOf(second, other));
  }
  // Sometimes write between the choice of the address and the access, which may
  // change what is loaded.
  if (random.oneIn(3))
    write();
  unsigned alignment = std::min(alignmentAt(first, part->offset),
                                alignmentAt(second, other.offset));
  if (random.oneIn(4))
    storeAt(host.pickValue(part->type), chosen, alignment);
  else
    host.observeAndKeep(loadAt(chosen, part->type, alignment));
}

/// Stores an address inside one buffer into a second buffer, perhaps copies the
/// second buffer, and then reads the first through the stored address.
void ByteBuffers::holdAddress() {
  Buffer holder = pickRecent(buffers), next = pickRecent(buffers);
  Buffer pointee = pickRecent(buffers);
  std::optional<Part> part = pickReadablePart(pointee);
  auto canHold = [&](const Buffer &buffer) {
    return buffer.style != Style::Whole &&
           buffer.layout->size >= target.pointerSize &&
           buffer.address.id != pointee.address.id;
  };
  if (!hasPointers || !part || !canHold(holder))
    return read();
  Value pointer = addressOf(pointee, *part);
  if (!target.nonIntegralPointer.empty())
    pointer = emitAddressSpaceCast(program, pointer, target.nonIntegralPointer);
  Part place = {pointer.type, pickOffset(holder, target.pointerSize)};
  store(pointer, holder, place);
  Part nextPlace = place;
  if (canHold(next) && random.oneIn(2)) {
    nextPlace.offset = pickOffset(next, target.pointerSize);
    copy(next, nextPlace.offset, holder, place.offset, target.pointerSize);
  } else {
    next = holder;
  }
  host.observeAndKeep(loadAt(load(next, nextPlace), part->type,
                             alignmentAt(pointee, part->offset)));
  // Overwrite the stored address. Promotion changes addresses, so none may
  // reach the program's result.
  repair(holder, bytesOf(place));
  repair(next, bytesOf(nextPlace));
}

/// Prevents the promotion of a buffer, by a volatile load, an index that is no
/// constant, or an escape.
void ByteBuffers::keepInMemory() {
  Buffer buffer = pickRecent(buffers);
  std::optional<Part> part = pickReadablePart(buffer);
  if (!buffer.mayBeUnpromotable || !part)
    return read();
  Value pointer = addressOf(buffer, *part);
  unsigned size = target.sizeOf(part->type);
  if (size >= 4 && alignmentAt(buffer, part->offset) >= 4 && random.oneIn(2))
    return host.observeAndKeep(emitEscape(program, {pointer.id, i32}));
  if (size == 1 || random.oneIn(2))
    return host.observeAndKeep(
        program.op(i8, "llvm.load volatile ", pointer, " : !llvm.ptr -> i8"));
  Value index = program.cast(ops::extend, host.pickCondition(), i32);
  pointer = program.op(pointerType, "llvm.getelementptr ", pointer, '[', index,
                       "] : (!llvm.ptr, i32) -> !llvm.ptr, i8");
  if (random.oneIn(2))
    storeAt(host.pickValue(i8), pointer, 1);
  else
    host.observeAndKeep(loadAt(pointer, i8, 1));
}

void ByteBuffers::restartLifetime() {
  Buffer buffer = pickRecent(buffers);
  if (!buffer.hasMarkers)
    return read();
  emitLifetimeMarker(program, "end", buffer.allocation);
  emitLifetimeMarker(program, "start", buffer.allocation);
  repair(buffer, buffer.readable);
}

} // namespace slotbench::gen
