// Reads a data layout, and lays types out by LLVM's rules. MLIR's DataLayout
// cannot serve: it ignores the layout string, and aborts on some types.

#include "src/dialects/llvm/Layout.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;

/// Larger types count as having no size, which keeps all sums within 64 bits.
constexpr uint64_t kMaxSize = uint64_t(1) << 40;

static uint64_t toAlignment(uint64_t bits) {
  return llvm::bit_ceil(std::clamp<uint64_t>(bits / 8, 1, kMaxSize));
}

void Layout::readString(StringRef text) {
  complete = true;
  for (StringRef token : llvm::split(text, '-')) {
    auto [head, tail] = token.split(':');
    SmallVector<uint64_t, 4> numbers;
    for (StringRef field : llvm::split(tail, ':'))
      if (!llvm::to_integer(field, numbers.emplace_back(), 10))
        numbers.back() = 0;
    StringRef letters = head.take_while(llvm::isAlpha);
    unsigned number = 0;
    llvm::to_integer(head.drop_front(letters.size()), number, 10);
    numbers.resize(std::max<size_t>(numbers.size(), 2));

    if (letters == "e" || letters == "E") {
      bigEndian = letters == "E";
    } else if (letters == "i" || letters == "f" || letters == "v") {
      auto &table = letters == "i"   ? integers
                    : letters == "f" ? floats
                                     : vectors;
      table[number] = toAlignment(numbers[0]);
    } else if (letters == "ni") {
      llvm::append_range(nonIntegralSpaces,
                         llvm::make_filter_range(numbers, llvm::identity()));
    } else if (letters.starts_with("p")) {
      pointers[number] = {numbers[0] / 8, toAlignment(numbers[1])};
      // Letters after the `p`, as in `pu` or `pe`, mark pointers that are
      // unstable or have external state.
      if (letters.size() > 1)
        nonIntegralSpaces.push_back(number);
    }
  }
}

void Layout::readEntry(DataLayoutEntryInterface entry) {
  if (auto key = dyn_cast<StringAttr>(entry.getKey())) {
    if (auto order = dyn_cast<StringAttr>(entry.getValue());
        order && key == "dlti.endianness")
      bigEndian = order == "big";
    return;
  }
  auto values = dyn_cast<DenseIntElementsAttr>(entry.getValue());
  if (!values || values.empty())
    return;
  auto get = [&](size_t index) {
    return values.getValues<APInt>()[index].getZExtValue();
  };
  auto type = cast<Type>(entry.getKey());
  if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type);
      pointer && values.size() > 1) {
    pointers[pointer.getAddressSpace()] = {get(0) / 8, toAlignment(get(1))};
  } else if (isa<FloatType>(type)) {
    floats[type.getIntOrFloatBitWidth()] = toAlignment(get(0));
  } else if (isa<IntegerType>(type)) {
    integers[type.getIntOrFloatBitWidth()] = toAlignment(get(0));
    complete |= type.getIntOrFloatBitWidth() == 64;
  }
}

Layout::Layout(Operation *scope) : integers{{8, 1}, {16, 2}, {32, 4}, {64, 4}} {
  pointers[0] = {8, 8};
  StringAttr text;
  SmallVector<DataLayoutSpecInterface, 2> specs;
  for (Operation *op = scope; op; op = op->getParentOp()) {
    if (!text)
      text = op->getAttrOfType<StringAttr>("llvm.data_layout");
    if (auto module = dyn_cast<ModuleOp>(op))
      specs.push_back(module.getDataLayoutSpec());
    else if (auto holder = dyn_cast<DataLayoutOpInterface>(op))
      specs.push_back(holder.getDataLayoutSpec());
  }
  if (text && !text.empty())
    readString(text);
  for (DataLayoutSpecInterface spec : llvm::reverse(specs))
    if (spec)
      for (DataLayoutEntryInterface entry : spec.getEntries())
        readEntry(entry);
}

static TypeLayout makeSized(uint64_t size, uint64_t alignment,
                            TypeFacts facts) {
  return {.size = size,
          .alignment = alignment,
          .otherSize = size,
          .otherAlignment = alignment,
          .isSized = size <= kMaxSize,
          .facts = facts};
}

static uint64_t lookUp(const std::map<uint64_t, uint64_t> &alignments,
                       uint64_t bits) {
  auto entry = alignments.find(bits);
  return entry != alignments.end() ? entry->second : toAlignment(bits + 7);
}

TypeLayout Layout::computeScalar(Type type) const {
  if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type)) {
    unsigned space = pointer.getAddressSpace();
    // In these address spaces, x86-64 and AArch64 have 32-bit pointers and
    // MLIR's default layout has 64-bit ones, so without a layout the size is
    // unknown.
    if (!complete && (space == 270 || space == 271) &&
        !pointers.contains(space))
      return {};
    PointerSpec spec = pointers.lookup_or(space, pointers.at(0));
    bool isNonIntegral = llvm::is_contained(nonIntegralSpaces, space);
    TypeLayout layout =
        makeSized(spec.size, spec.alignment,
                  {.isOpaque = isNonIntegral, .isPointer = true});
    layout.hasNonIntegralPointer = isNonIntegral;
    return spec.size > 0 ? layout : TypeLayout();
  }
  if (isa<LLVM::LLVMPPCFP128Type>(type))
    return makeSized(16, lookUp(floats, 128), {.isOpaque = true});
  if (!type.isSignlessIntOrFloat() || !LLVM::isCompatibleOuterType(type))
    return {};

  uint64_t bits = type.getIntOrFloatBitWidth(),
           size = llvm::divideCeil(bits, 8);
  if (isa<FloatType>(type))
    return makeSized(size, lookUp(floats, bits), {});
  auto entry = integers.lower_bound(bits);
  TypeLayout layout = makeSized(
      size, (entry != integers.end() ? *entry : *integers.rbegin()).second,
      {.isLossy = bits % 8 != 0, .hasSpareBits = bits % 8 != 0});
  if (!complete && bits > 32)
    layout.alignment = bits > 64 ? 16 : 8;
  return bits > 0 ? layout : TypeLayout();
}

TypeLayout Layout::computeVector(VectorType type) const {
  TypeLayout lane = computeScalar(type.getElementType());
  if (!lane.isSized || type.isScalable() || type.getRank() != 1 ||
      uint64_t(type.getNumElements()) > UINT32_MAX)
    return {};
  uint64_t laneBits = type.getElementType().isIntOrFloat()
                          ? type.getElementTypeBitWidth()
                          : lane.size * 8;
  uint64_t bits = laneBits * type.getNumElements();
  TypeLayout layout =
      makeSized(llvm::divideCeil(bits, 8), lookUp(vectors, bits),
                {.isOpaque = lane.facts.isOpaque || lane.facts.isPointer ||
                             lane.facts.isLossy,
                 .isLossy = bits % 8 != 0,
                 // A target may round a vector up to a power of two, and access
                 // the extra lanes.
                 .hasSpareBits = !llvm::has_single_bit(bits) && laneBits != 8,
                 .isVector = true,
                 .isBytes = laneBits == 8});
  layout.hasNonIntegralPointer = lane.hasNonIntegralPointer;
  return layout;
}

/// Returns the types directly inside `type`. For an array that is its element
/// type, once.
static SmallVector<Type, 8> getMembers(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return {array.getElementType()};
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record || record.isOpaque())
    return {};
  return SmallVector<Type, 8>(record.getBody());
}

TypeLayout Layout::computeAggregate(Type type) {
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (record && record.isOpaque())
    return {};
  bool isPacked = record && record.isPacked();
  uint64_t count =
      record ? 1 : cast<LLVM::LLVMArrayType>(type).getNumElements();

  TypeLayout whole = makeSized(0, 1, {.isAggregate = true});
  whole.firstField = fieldOffsets.size();
  uint64_t numLeaves = 0, usedBytes = 0;
  for (Type memberType : getMembers(type)) {
    TypeLayout member = layouts.at(memberType);
    if (!member.isSized ||
        llvm::SaturatingMultiplyAdd(member.getStride(), count, whole.size) >
            kMaxSize)
      return {};
    uint64_t alignment = isPacked ? 1 : member.alignment;
    uint64_t otherAlignment = isPacked ? 1 : member.otherAlignment;
    whole.size = llvm::alignTo(whole.size, alignment);
    whole.otherSize = llvm::alignTo(whole.otherSize, otherAlignment);
    fieldOffsets.push_back(whole.size);
    whole.hasCertainOffsets &=
        member.hasCertainOffsets && whole.size == whole.otherSize &&
        (count <= 1 || member.getStride() == member.getOtherStride());
    whole.size += member.getStride() * count;
    whole.otherSize += member.getOtherStride() * count;
    whole.alignment = std::max(whole.alignment, alignment);
    whole.otherAlignment = std::max(whole.otherAlignment, otherAlignment);
    usedBytes += member.size * count;
    numLeaves += member.numLeaves * std::min<uint64_t>(count, UINT32_MAX);
    whole.hasNonIntegralPointer |= member.hasNonIntegralPointer;
    whole.facts.isOpaque |= member.facts.isOpaque;
    whole.facts.isLossy |= member.facts.isLossy;
  }
  whole.size = whole.getStride();
  whole.otherSize = whole.getOtherStride();
  whole.numLeaves = std::min<uint64_t>(numLeaves, TypeLayout::kMaxLeaves + 1);
  whole.facts.isOpaque |= numLeaves > TypeLayout::kMaxLeaves;
  whole.facts.isLossy |= usedBytes != whole.size;
  return whole;
}

TypeLayout Layout::compute(Type root) {
  // Members are laid out before their aggregate, with an explicit stack. A type
  // is first cached as having no size, which is final for a type that contains
  // itself. The flag beside a type says that its members have been pushed.
  SmallVector<std::pair<Type, bool>, 8> stack = {{root, false}};
  while (!stack.empty()) {
    auto [type, isEntered] = stack.pop_back_val();
    if (isEntered) {
      layouts[type] = computeAggregate(type);
    } else if (!layouts.try_emplace(type).second) {
      continue;
    } else if (isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type)) {
      stack.emplace_back(type, true);
      for (Type member : getMembers(type))
        stack.emplace_back(member, false);
    } else {
      auto vector = dyn_cast<VectorType>(type);
      layouts[type] = vector ? computeVector(vector) : computeScalar(type);
    }
  }
  return layouts.at(root);
}

ArrayRef<Leaf> Layout::getLeaves(Type aggregate) {
  auto [entry, isNew] = leaves.try_emplace(aggregate);
  if (!isNew)
    return entry->second;

  struct Member {
    Type type;
    uint64_t offset;
    /// Its index in its parent, and how deeply it is nested in `aggregate`.
    int64_t index;
    size_t depth;
  };
  SmallVector<Member> stack = {{aggregate, 0, 0, 0}};
  SmallVector<int64_t> path;
  while (!stack.empty()) {
    Member member = stack.pop_back_val();
    TypeLayout layout = get(member.type);
    path.resize(member.depth);
    if (member.depth > 0)
      path.back() = member.index;
    if (!layout.facts.isAggregate) {
      entry->second.push_back(
          {{{}, uint32_t(member.offset), uint32_t(layout.size)},
           member.type,
           DenseI64ArrayAttr::get(aggregate.getContext(), path)});
    } else if (layout.numLeaves == 0) {
      continue;
    } else if (auto array = dyn_cast<LLVM::LLVMArrayType>(member.type)) {
      uint64_t stride = get(array.getElementType()).getStride();
      for (int64_t index = int64_t(array.getNumElements()); index-- > 0;)
        stack.push_back({array.getElementType(), member.offset + index * stride,
                         index, member.depth + 1});
    } else {
      ArrayRef<Type> fields = cast<LLVM::LLVMStructType>(member.type).getBody();
      for (int64_t index = std::ssize(fields); index-- > 0;)
        stack.push_back({fields[index],
                         member.offset + getFieldOffset(layout, index), index,
                         member.depth + 1});
    }
  }
  return entry->second;
}
