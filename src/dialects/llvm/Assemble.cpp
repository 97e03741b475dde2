// Builds the value that a load would give from fragments, which are ranges of
// the bytes of stored values. A leaf is a scalar or vector inside an aggregate.
//
// Memory tracks poison for each byte and a vector for each lane, but a scalar
// is poison as a whole. So bytes that may later be read separately are frozen
// before they are joined into one scalar. That turns poison into some fixed
// bits, which is always allowed, and keeps it from spreading to the other
// bytes.

#include "src/dialects/llvm/Assemble.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;

namespace {

class Assembler {
public:
  Assembler(Editor &editor, Location location, Layout &layout, bool keepsApart)
      : editor(editor), location(location), layout(layout),
        keepsApart(keepsApart) {}

  Value assemble(Type type, ArrayRef<Fragment> fragments);

private:
  template <typename Op>
  Op createOp(Type type, ValueRange operands) {
    auto op = editor.create<Op>(location, type, operands);
    editor.addHelper(op->getResult(0));
    return op;
  }
  template <typename Op>
  Value create(Type type, std::initializer_list<Value> operands = {}) {
    return createOp<Op>(type, ArrayRef(operands));
  }
  /// Creates the binary op `Op` on `value` and a constant of the same type.
  template <typename Op>
  Value combine(Value value, const APInt &constant) {
    return create<Op>(value.getType(),
                      {value, createConstant(editor, location, constant)});
  }
  uint32_t sizeOf(Type type) { return layout.get(type).size; }
  Type getInteger(uint32_t size) {
    return editor.builder.getIntegerType(size * 8);
  }
  /// Returns the bit position, in an integer of `total` bytes, of the `size`
  /// bytes at `offset`.
  uint32_t getShift(uint32_t total, uint32_t offset, uint32_t size) const {
    return 8 * (layout.isBigEndian() ? total - offset - size : offset);
  }
  Value getLaneIndex(uint32_t lane) {
    return createConstant(editor, location, APInt(32, lane));
  }

  Value freeze(Value value);
  Value toInteger(Value value);
  Value convert(Value value, Type type);
  Value repeat(Value byte, uint32_t size);
  Value extractLeaf(Value aggregate, const Leaf &leaf);
  Value extractLanes(Value vector, uint32_t first, uint32_t count);
  Value extract(Fragment fragment);
  Fragments splitAggregates(ArrayRef<Fragment> fragments);
  Value findBase(ArrayRef<Fragment> fragments, uint32_t size);
  Value joinBits(uint32_t size, ArrayRef<Fragment> fragments, bool freezes);
  Value joinLanes(VectorType type, ArrayRef<Fragment> fragments);
  Value assembleScalar(Type type, ArrayRef<Fragment> fragments);

  Editor &editor;
  Location location;
  Layout &layout;
  bool keepsApart;
};

} // namespace

Value llvm_dialect::createConstant(Editor &editor, Location location,
                                   const APInt &value) {
  Type type = editor.builder.getIntegerType(value.getBitWidth());
  auto op = editor.create<LLVM::ConstantOp>(location, type, {});
  op.getProperties().value = IntegerAttr::get(type, value);
  return editor.addHelper(op);
}

Value llvm_dialect::createOffset(Editor &editor, Location location, Value base,
                                 int64_t offset) {
  if (offset == 0)
    return base;
  auto op = editor.create<LLVM::GEPOp>(location, base.getType(), base);
  op.setElemType(editor.builder.getI8Type());
  // A GEP's constant index has fewer than 32 bits, so a larger offset is an
  // operand.
  if (llvm::isInt<LLVM::kGEPConstantBitWidth>(offset)) {
    op.setRawConstantIndices({static_cast<int32_t>(offset)});
  } else {
    OpBuilder::InsertionGuard guard(editor.builder);
    editor.builder.setInsertionPoint(op);
    op.setRawConstantIndices({LLVM::GEPOp::kDynamicIndex});
    op.getDynamicIndicesMutable().append(
        createConstant(editor, location, APInt(64, offset, /*isSigned=*/true)));
  }
  return editor.addHelper(op);
}

static IntegerAttr getConstant(Value value) {
  auto op = value.getDefiningOp<LLVM::ConstantOp>();
  return op ? dyn_cast<IntegerAttr>(op.getValue()) : IntegerAttr();
}

Value Assembler::freeze(Value value) {
  if (isa_and_nonnull<LLVM::ConstantOp, LLVM::UndefOp, LLVM::ZeroOp,
                      LLVM::FreezeOp>(value.getDefiningOp()))
    return value;
  return create<LLVM::FreezeOp>(value.getType(), {value});
}

/// The integer that has the bytes of `value`.
Value Assembler::toInteger(Value value) {
  Type type = value.getType();
  if (auto integer = dyn_cast<IntegerType>(type);
      integer && integer.getWidth() % 8 == 0)
    return value;
  Type integer = getInteger(sizeOf(type));
  if (isa<LLVM::LLVMPointerType>(type))
    return create<LLVM::PtrToIntOp>(integer, {value});
  if (isa<IntegerType>(type))
    return create<LLVM::ZExtOp>(integer, {value});
  return create<LLVM::BitcastOp>(integer, {value});
}

/// `value` as a `type` of the same size. Pointers go through an integer, since
/// a cast between address spaces could change their bits.
Value Assembler::convert(Value value, Type type) {
  if (value.getType() == type)
    return value;
  TypeFacts from = layout.get(value.getType()).facts;
  TypeFacts to = layout.get(type).facts;
  if (from.isPointer || from.isLossy || to.isPointer || to.isLossy)
    value = toInteger(value);
  if (value.getType() == type)
    return value;
  if (to.isPointer)
    return create<LLVM::IntToPtrOp>(type, {value});
  if (to.isLossy)
    return create<LLVM::TruncOp>(type, {value});
  return create<LLVM::BitcastOp>(type, {value});
}

/// The integer that has `byte` in each of its bytes.
Value Assembler::repeat(Value byte, uint32_t size) {
  if (size == 1)
    return byte;
  if (IntegerAttr constant = getConstant(byte))
    return createConstant(
        editor, location,
        APInt::getSplat(size * 8, constant.getValue().sextOrTrunc(8)));
  return combine<LLVM::MulOp>(create<LLVM::ZExtOp>(getInteger(size), {byte}),
                              APInt::getSplat(size * 8, APInt(8, 1)));
}

Value Assembler::extractLeaf(Value aggregate, const Leaf &leaf) {
  // The aggregate has often just been built by `llvm.insertvalue`, whose
  // operand can be used instead. Looking back only 16 ops keeps the cost
  // linear.
  Value rest = aggregate;
  for (int step = 0; step < 16; ++step) {
    auto insertion = rest.getDefiningOp<LLVM::InsertValueOp>();
    if (!insertion)
      break;
    if (insertion.getPositionAttr() == leaf.path)
      return insertion.getValue();
    ArrayRef<int64_t> position = insertion.getPosition();
    if (leaf.path.asArrayRef().take_front(position.size()) == position)
      break;
    rest = insertion.getContainer();
  }
  auto op = createOp<LLVM::ExtractValueOp>(leaf.type, aggregate);
  op.getProperties().position = leaf.path;
  return op;
}

Value Assembler::extractLanes(Value vector, uint32_t first, uint32_t count) {
  Type lane = cast<VectorType>(vector.getType()).getElementType();
  if (count == 1)
    return create<LLVM::ExtractElementOp>(lane, {vector, getLaneIndex(first)});
  auto op = createOp<LLVM::ShuffleVectorOp>(VectorType::get(count, lane),
                                            {vector, vector});
  op.setMask(
      llvm::to_vector(llvm::seq(int32_t(first), int32_t(first + count))));
  return op;
}

/// Returns a value, of any type, with just the bytes of `fragment`. Poison in
/// the other bytes of the fragment's value does not spread to it, if they are
/// in other lanes.
Value Assembler::extract(Fragment fragment) {
  Value value = fragment.value;
  if (fragment.isRepeated())
    return repeat(value, fragment.size);
  uint32_t offset = fragment.offset, total = sizeOf(value.getType());
  if (auto vector = dyn_cast<VectorType>(value.getType());
      vector && fragment.size < total) {
    uint32_t lane = sizeOf(vector.getElementType()), first = offset / lane;
    uint32_t count = llvm::divideCeil(offset + fragment.size, lane) - first;
    if (count * lane < total)
      value = extractLanes(value, first, count);
    offset -= first * lane;
    total = count * lane;
  }
  if (fragment.size == total)
    return value;
  // Only some of the remaining lanes may be poison, so they are frozen before
  // they are joined into one integer.
  value = toInteger(isa<VectorType>(value.getType()) ? freeze(value) : value);
  if (uint32_t shift = getShift(total, offset, fragment.size))
    value = combine<LLVM::LShrOp>(value, APInt(total * 8, shift));
  return create<LLVM::TruncOp>(getInteger(fragment.size), {value});
}

/// Replaces each fragment of an aggregate with fragments of the aggregate's
/// leaves. Padding gets no fragment, and so is undefined.
Fragments Assembler::splitAggregates(ArrayRef<Fragment> fragments) {
  Fragments result;
  for (const Fragment &fragment : fragments) {
    Type type = fragment.value.getType();
    if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type)) {
      result.push_back(fragment);
      continue;
    }
    forEachOverlap(layout.getLeaves(type), fragment.offset, fragment.size,
                   [&](Fragment overlap, const Leaf &leaf) {
                     overlap.value = extractLeaf(fragment.value, leaf);
                     overlap.position += fragment.position;
                     result.push_back(overlap);
                   });
  }
  return result;
}

static bool isInPlace(const Fragment &fragment, Value base) {
  return fragment.value == base && fragment.offset == fragment.position;
}

/// Returns a value to build the result on, or null. It is the value of one of
/// `fragments`, has `size` bytes, and already has that fragment's bytes at the
/// position where the result needs them.
Value Assembler::findBase(ArrayRef<Fragment> fragments, uint32_t size) {
  for (const Fragment &fragment : fragments)
    if (fragment.offset == fragment.position &&
        sizeOf(fragment.value.getType()) == size)
      return fragment.value;
  return {};
}

Value Assembler::joinBits(uint32_t size, ArrayRef<Fragment> fragments,
                          bool freezes) {
  Type type = getInteger(size);
  Value base = findBase(fragments, size), result;
  APInt kept(size * 8, 0);
  for (const Fragment &fragment : fragments) {
    uint32_t shift = getShift(size, fragment.position, fragment.size);
    if (isInPlace(fragment, base)) {
      kept.setBits(shift, shift + fragment.size * 8);
      continue;
    }
    Value bits = extract(fragment);
    bits = toInteger(freezes ? freeze(bits) : bits);
    if (fragment.size < size)
      bits = create<LLVM::ZExtOp>(type, {bits});
    if (shift > 0)
      bits = combine<LLVM::ShlOp>(bits, APInt(size * 8, shift));
    result = result ? create<LLVM::OrOp>(type, {result, bits}) : bits;
  }
  if (!base)
    return result;
  if (freezes || isa<VectorType>(base.getType()))
    base = freeze(base);
  base = combine<LLVM::AndOp>(toInteger(base), kept);
  return result ? create<LLVM::OrOp>(type, {base, result}) : base;
}

/// Builds a vector by inserting its lanes one by one. Returns null if a
/// fragment does not consist of whole lanes, or if joining bits would take
/// fewer ops.
Value Assembler::joinLanes(VectorType type, ArrayRef<Fragment> fragments) {
  uint32_t lane = sizeOf(type.getElementType());
  Value base = findBase(fragments, sizeOf(type));
  if (base && base.getType() != type)
    return {};
  for (const Fragment &fragment : fragments)
    if (!isInPlace(fragment, base) &&
        (fragment.position % lane != 0 || fragment.size % lane != 0 ||
         fragment.size > 2 * lane))
      return {};

  // Lanes that no fragment covers are undefined and not poison, so `base` is
  // frozen if there are any.
  uint32_t numDefined = 0;
  for (const Fragment &fragment : fragments)
    numDefined += fragment.size;
  Value result = !base                       ? create<LLVM::UndefOp>(type)
                 : numDefined < sizeOf(type) ? freeze(base)
                                             : base;
  for (const Fragment &fragment : fragments) {
    if (isInPlace(fragment, base))
      continue;
    for (uint32_t at = 0; at < fragment.size; at += lane) {
      Value value = assembleScalar(type.getElementType(),
                                   Fragment{fragment.dropFront(at), 0, lane});
      result = create<LLVM::InsertElementOp>(
          type, {result, value, getLaneIndex((fragment.position + at) / lane)});
    }
  }
  return result;
}

/// Builds a scalar or a vector. No fragment may be of an aggregate.
Value Assembler::assembleScalar(Type type, ArrayRef<Fragment> fragments) {
  if (fragments.empty())
    return create<LLVM::UndefOp>(type);
  uint32_t size = sizeOf(type);
  auto vector = dyn_cast<VectorType>(type);
  if (fragments.front().size == size) {
    Value value = extract(fragments.front());
    auto from = dyn_cast<VectorType>(value.getType());
    if (from && from != vector && (keepsApart || vector)) {
      uint32_t lane = vector ? sizeOf(vector.getElementType()) : size;
      if (sizeOf(from.getElementType()) % lane != 0)
        value = freeze(value);
    }
    return convert(value, type);
  }
  if (Value value = vector ? joinLanes(vector, fragments) : Value())
    return value;
  return convert(joinBits(size, fragments, keepsApart || vector), type);
}

Value Assembler::assemble(Type type, ArrayRef<Fragment> fragments) {
  if (fragments.empty())
    return create<LLVM::UndefOp>(type);
  const Fragment &first = fragments.front();
  if (first.size == sizeOf(type)) {
    if (first.offset == 0 && first.value.getType() == type)
      return first.value;
    IntegerAttr byte = first.isRepeated() ? getConstant(first.value) : nullptr;
    if (byte && byte.getValue().isZero() && !isa<IntegerType>(type))
      return create<LLVM::ZeroOp>(type);
  }
  if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type))
    return assembleScalar(type, splitAggregates(fragments));

  Value result = create<LLVM::UndefOp>(type);
  for (const Leaf &leaf : layout.getLeaves(type)) {
    Fragments inside = slice(fragments, leaf.position, leaf.size);
    if (inside.empty())
      continue;
    Value value = assemble(leaf.type, inside);
    auto op = createOp<LLVM::InsertValueOp>(type, {result, value});
    op.getProperties().position = leaf.path;
    result = op;
  }
  return result;
}

Value llvm_dialect::assemble(Editor &editor, Location location, Layout &layout,
                             Type type, ArrayRef<Fragment> fragments,
                             bool keepsBytesApart) {
  return Assembler(editor, location, layout, keepsBytesApart)
      .assemble(type, fragments);
}
