// Chooses the types of a random program's byte buffers, which are
// `llvm.alloca`s that are accessed by ranges of bytes, and the ranges to
// access. Writes each access in one of the ways that front ends do.

#include "generators/emit/Intrinsics.h"
#include "generators/random/ByteBuffers.h"
#include "generators/random/Scalars.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace slotbench::gen {

Type ByteBuffers::pickAccessType(unsigned maxSize) {
  constexpr Type types[] = {i8,
                            i16,
                            "i24",
                            i32,
                            i32,
                            i32,
                            f32,
                            i64,
                            i64,
                            f64,
                            "i128",
                            "vector<4xi8>",
                            "vector<4xi16>",
                            "vector<2xi32>",
                            "vector<2xf32>",
                            "vector<4xi32>",
                            pointerType,
                            pointerType,
                            "!llvm.ptr<1>"};
  SmallVector<Type, std::size(types)> choices;
  for (Type type : types)
    if (target.sizeOf(type) <= maxSize && (hasPointers || !isPointer(type)))
      choices.push_back(type);
  return random.pick(choices);
}

TypeLayout ByteBuffers::pickAggregate(unsigned depth) {
  auto pickMember = [&] {
    if (depth < 2 && random.oneIn(5))
      return pickAggregate(depth + 1);
    // No field is an i24, since targets differ in the alignment of such
    // integers.
    Type type = random.oneIn(2) ? pickAccessType(8) : i32;
    return layOutScalar(type == "i24" || random.oneIn(4) ? i64 : type, target);
  };
  // This is the smallest struct whose size differs between the common data
  // layouts.
  if (random.oneIn(6))
    return layOutStruct({layOutScalar(i32, target), layOutScalar(i64, target)},
                        /*isPacked=*/false);
  if (random.oneIn(4)) {
    TypeLayout element = pickMember();
    return layOutArray(element, 1 + random.below(4));
  }
  std::vector<TypeLayout> members;
  for (uint64_t count = random.pick(ArrayRef({1, 2, 2, 2, 3, 4})); count > 0;
       --count)
    members.push_back(pickMember());
  return layOutStruct(members, /*isPacked=*/random.oneIn(8));
}

ByteBuffers::ByteSet ByteBuffers::pickReadableBytes(const TypeLayout &layout,
                                                    Style style) {
  bool isAll = random.oneIn(2);
  if (style == Style::Prefix)
    return bytesAt(0, isAll ? layout.size
                            : target.sizeOf(pickAccessType(layout.size)));
  if (style == Style::Union) {
    unsigned first = random.below(layout.size);
    unsigned count = isAll ? 0 : random.below(layout.size - first);
    return bytesAt(0, layout.size) & ~bytesAt(first, count);
  }
  ByteSet readable = 0;
  for (const Field &field : layout.fields)
    if (isAll || !random.oneIn(3))
      readable |= bytesOf({field.type, field.offset});
  return readable;
}

unsigned ByteBuffers::pickOffset(const Buffer &buffer, unsigned size) {
  if (buffer.style == Style::Whole || buffer.style == Style::Prefix)
    return 0;
  unsigned offset = random.below(buffer.layout->size - size + 1);
  return random.oneIn(4) ? offset : alignDown(offset, MinAlign(size, 8));
}

ByteBuffers::Part ByteBuffers::pickPart(const Buffer &buffer) {
  const std::vector<Field> &fields = buffer.layout->fields;
  if (buffer.style == Style::Whole || buffer.style == Style::Fields ||
      random.oneIn(3)) {
    const Field &field =
        fields[buffer.style == Style::Prefix ? 0 : random.below(fields.size())];
    return {field.type, field.offset, &field};
  }
  Type type = pickAccessType(buffer.layout->size);
  return {type, pickOffset(buffer, target.sizeOf(type))};
}

std::optional<ByteBuffers::Part>
ByteBuffers::pickReadablePart(const Buffer &buffer) {
  for (int tries = 0; tries < 4; ++tries)
    if (Part part = pickPart(buffer); isReadable(buffer, part))
      return part;
  return std::nullopt;
}

Value ByteBuffers::addBytes(Value pointer, int offset) {
  StringRef flag = random.oneIn(2) ? "inbounds " : "";
  int stride = offset % 4 == 0 && random.oneIn(2) ? 4 : 1;
  Type element = stride == 4 ? i32 : i8;
  if (random.oneIn(3)) {
    Value index = program.constant(offset / stride, i64);
    return program.op(pointer.type, "llvm.getelementptr ", flag, pointer, '[',
                      index, "] : (", pointer.type, ", i64) -> ", pointer.type,
                      ", ", element);
  }
  return program.op(pointer.type, "llvm.getelementptr ", flag, pointer, '[',
                    offset / stride, "] : (", pointer.type, ") -> ",
                    pointer.type, ", ", element);
}

static std::string indicesOf(ArrayRef<Field::Step> path) {
  return join(
      map_range(path,
                [](const Field::Step &step) { return utostr(step.index); }),
      ", ");
}

/// Computes the address of `field`, with one `getelementptr` for its whole path
/// or one for each step.
Value ByteBuffers::addressOfField(const Buffer &buffer, const Field &field) {
  Value pointer = buffer.address;
  size_t stride = random.oneIn(2) ? 1 : field.path.size();
  for (ArrayRef path = field.path; !path.empty();
       path = path.drop_front(stride))
    pointer = program.op(pointerType, "llvm.getelementptr inbounds ", pointer,
                         "[0, ", indicesOf(path.take_front(stride)),
                         "] : (!llvm.ptr) -> !llvm.ptr, ", path[0].container);
  return pointer;
}

Value ByteBuffers::addressOf(const Buffer &buffer, const Part &part) {
  if (part.field && buffer.style != Style::Prefix && !random.oneIn(4))
    return addressOfField(buffer, *part.field);
  switch (random.below(12)) {
  case 0: {
    // Add the offset in two steps, so that the second step may be negative.
    int first = random.below(buffer.layout->size + 1);
    return addBytes(addBytes(buffer.address, first), part.offset - first);
  }
  case 1: {
    Value far = emitAddressSpaceCast(program, buffer.address, "!llvm.ptr<1>");
    return emitAddressSpaceCast(program, addBytes(far, part.offset),
                                pointerType);
  }
  case 2:
    return addBytes(buffer.address, part.offset);
  default:
    return part.offset == 0 ? buffer.address
                            : addBytes(buffer.address, part.offset);
  }
}

Value ByteBuffers::loadAt(Value pointer, Type type, unsigned alignment) {
  return program.op(type, "llvm.load ", pointer, " {alignment = ", alignment,
                    "} : ", pointer.type, " -> ", type);
}

void ByteBuffers::storeAt(Value value, Value pointer, unsigned alignment) {
  program.line("llvm.store ", value, ", ", pointer, " {alignment = ", alignment,
               "} : ", value.type, ", ", pointer.type);
}

Value ByteBuffers::extractField(Value whole, const Field &field) {
  if (field.path.empty())
    return whole;
  return program.op(field.type, "llvm.extractvalue ", whole, '[',
                    indicesOf(field.path), "] : ", whole.type);
}

Value ByteBuffers::insertField(Value whole, Value value, const Field &field) {
  if (field.path.empty())
    return value;
  return program.op(whole.type, "llvm.insertvalue ", value, ", ", whole, '[',
                    indicesOf(field.path), "] : ", whole.type);
}

Value ByteBuffers::load(const Buffer &buffer, const Part &part) {
  if (buffer.style == Style::Whole)
    return extractField(
        loadAt(buffer.address, buffer.layout->type, buffer.alignment),
        *part.field);
  return loadAt(addressOf(buffer, part), part.type,
                alignmentAt(buffer, part.offset));
}

void ByteBuffers::store(Value value, const Buffer &buffer, const Part &part) {
  if (buffer.style != Style::Whole)
    return storeAt(value, addressOf(buffer, part),
                   alignmentAt(buffer, part.offset));
  if (!part.field->path.empty())
    value = insertField(
        loadAt(buffer.address, buffer.layout->type, buffer.alignment), value,
        *part.field);
  storeAt(value, buffer.address, buffer.alignment);
}

void ByteBuffers::repair(const Buffer &buffer, ByteSet clobbered) {
  clobbered &= buffer.readable;
  if (buffer.style == Style::Whole || buffer.style == Style::Fields) {
    for (const Field &field : buffer.layout->fields)
      if (Part part = {field.type, field.offset, &field};
          bytesOf(part) & clobbered)
        store(host.pickValue(part.type), buffer, part);
    return;
  }
  if (buffer.style == Style::Prefix && clobbered != 0)
    clobbered = buffer.readable;
  while (clobbered != 0) {
    unsigned offset = countr_zero(clobbered);
    unsigned length = countr_one(clobbered >> offset);
    // Take the widest of several random types, so that few stores are needed.
    Part part = {i8, offset};
    for (int draws = 0; draws < 16; ++draws)
      if (Type type = pickAccessType(length);
          target.sizeOf(type) > target.sizeOf(part.type))
        part.type = type;
    store(host.pickValue(part.type), buffer, part);
    clobbered &= ~bytesOf(part);
  }
}

void ByteBuffers::copy(const Buffer &to, unsigned toOffset, const Buffer &from,
                       unsigned fromOffset, unsigned size) {
  bool overlaps = to.address.id == from.address.id &&
                  (bytesAt(toOffset, size) & bytesAt(fromOffset, size)) != 0;
  StringRef intrinsic = overlaps || random.oneIn(4) ? "memmove" : "memcpy";
  Value toPointer = addressOf(to, {i8, toOffset});
  Value fromPointer = addressOf(from, {i8, fromOffset});
  bool statesAlignment = random.oneIn(2);
  emitCopy(program, intrinsic, {toPointer.id}, {fromPointer.id}, size,
           statesAlignment ? std::min(alignmentAt(to, toOffset),
                                      alignmentAt(from, fromOffset))
                           : 0);
}

} // namespace slotbench::gen
