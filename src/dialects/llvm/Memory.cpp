// What promotion needs to know of the memory behind LLVM pointers: the offsets
// of addresses, the types of promoted values, and the ops that replace a memcpy
// or memset.

#include "src/dialects/llvm/Memory.h"
#include "src/dialects/llvm/Assemble.h"

#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;

/// No access further into an allocation than this is promoted.
constexpr uint64_t kMaxOffset = uint64_t(1) << 30;

std::optional<int64_t> llvm_dialect::getIntegerConstant(Value value) {
  auto op = value.getDefiningOp<LLVM::ConstantOp>();
  auto constant = op ? dyn_cast<IntegerAttr>(op.getValue()) : IntegerAttr();
  auto type = dyn_cast<IntegerType>(value.getType());
  if (!constant || !type)
    return std::nullopt;
  return constant.getValue().sextOrTrunc(type.getWidth()).trySExtValue();
}

bool llvm_dialect::startsWith(Type outer, Type type) {
  while (outer && outer != type) {
    auto record = dyn_cast<LLVM::LLVMStructType>(outer);
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(outer))
      outer = array.getNumElements() > 0 ? array.getElementType() : Type();
    else
      outer =
          record && !record.getBody().empty() ? record.getBody()[0] : Type();
  }
  return bool(outer);
}

uint64_t Memory::getSize(LLVM::AllocaOp alloca) {
  TypeLayout element = getLayout().get(alloca.getElemType());
  int64_t count = getIntegerConstant(alloca.getArraySize()).value_or(0);
  if (!element.isSized || count <= 0)
    return 0;
  return std::min(
      llvm::SaturatingMultiply(element.getStride(), uint64_t(count)),
      kMaxOffset);
}

Refusal Memory::measure(Allocation &allocation, Address &address) {
  Type type = allocation.slot.elemType;
  TypeLayout declared = getLayout().get(type);
  allocation.keepsType |= !declared.isSized;
  allocation.maySplit &= declared.isSized;
  allocation.size = std::min(declared.getStride(), kMaxOffset);
  if (allocation.maySplit)
    allocation.size = std::max<uint64_t>(
        allocation.size, getSize(cast<LLVM::AllocaOp>(allocation.allocator)));
  address.pointee = type;
  return {};
}

Address
Memory::addIndices(LLVM::GEPOp op, Address address, bool &needsLayout,
                   function_ref<std::optional<int64_t>(Value)> getIndex) {
  Layout &layout = getLayout();
  Type type = op.getElemType();
  // With no data layout, an access is safe only if it follows the declared
  // type, so the type that the result points to is tracked.
  bool followsType = !layout.isComplete() && startsWith(address.pointee, type);
  unsigned nextOperand = 1;
  for (auto [depth, raw] : llvm::enumerate(op.getRawConstantIndices())) {
    std::optional<int64_t> index = raw;
    if (raw == LLVM::GEPOp::kDynamicIndex)
      index = getIndex(op->getOperand(nextOperand++));
    if (!index)
      return {.offset = Address::kUnknown};

    int64_t step = 0;
    bool isKnown = true;
    auto record = depth > 0 ? dyn_cast<LLVM::LLVMStructType>(type) : nullptr;
    if (record) {
      TypeLayout fields = layout.get(record);
      isKnown = fields.isSized && uint64_t(*index) < record.getBody().size();
      if (isKnown) {
        step = int64_t(layout.getFieldOffset(fields, *index));
        needsLayout |= *index > 0 && !fields.hasCertainOffsets;
        type = record.getBody()[*index];
      }
    } else {
      uint64_t count = 1;
      if (auto array = dyn_cast<LLVM::LLVMArrayType>(type);
          array && depth > 0) {
        count = array.getNumElements();
        type = array.getElementType();
      } else if (auto vector = dyn_cast<VectorType>(type);
                 vector && depth > 0) {
        type = vector.getElementType();
      }
      followsType &= uint64_t(*index) < count;
      if (*index != 0) {
        TypeLayout element = layout.get(type);
        isKnown =
            element.isSized &&
            !llvm::MulOverflow(*index, int64_t(element.getStride()), step);
        needsLayout |= element.getStride() != element.getOtherStride();
      }
    }
    if (!isKnown || llvm::AddOverflow(address.offset, step, address.offset))
      return {.offset = Address::kUnknown};
  }
  address.pointee = followsType ? type : Type();
  return address;
}

Field Memory::getDeclaredField(const Allocation &allocation) {
  Type type = allocation.slot.elemType;
  TypeLayout declared = getLayout().get(type);
  bool decides = !declared.facts.isAggregate || allocation.keepsType ||
                 declared.hasNonIntegralPointer;
  return {0, uint32_t(std::min(declared.size, kMaxOffset)),
          decides ? type : Type()};
}

void Memory::addFields(Type type, uint32_t offset,
                       SmallVectorImpl<Field> &fields) {
  TypeLayout whole = getLayout().get(type);
  if (!whole.facts.isAggregate || whole.numLeaves > TypeLayout::kMaxLeaves)
    return fields.push_back({offset, uint32_t(whole.size), type});
  for (const Leaf &leaf : getLayout().getLeaves(type))
    fields.push_back({offset + leaf.position, leaf.size, leaf.type});
}

void Memory::addFields(const Allocation &allocation, const Use &use,
                       SmallVectorImpl<Field> &fields) {
  if (use.type)
    return addFields(use.type, use.offset, fields);
  fields.push_back({use.offset, use.size});
  // Non-integral pointers, as a garbage collector uses, cannot be held as
  // bytes. So the range of each is added to `fields`, and becomes a value of
  // its own, even if it is only copied.
  Type type = allocation.slot.elemType;
  TypeLayout declared = getLayout().get(type);
  if (!declared.hasNonIntegralPointer)
    return;
  uint64_t stride = declared.getStride();
  for (uint64_t at = llvm::alignDown(use.offset, stride);
       at < use.getEnd() && fields.size() <= 64 * TypeLayout::kMaxLeaves;
       at += stride)
    addFields(type, at, fields);
}

Type Memory::getPlainType(const Allocation &allocation, uint32_t size,
                          bool keepsUnitsApart) {
  // Code generators fail on vectors much longer than this.
  constexpr uint32_t maxLanes = 4096;
  Type &type = plainTypes[{size, keepsUnitsApart}];
  if (type)
    return type;
  MLIRContext *context = scope->getContext();
  Type byte = IntegerType::get(context, 8);
  if (size == 0 || size > maxLanes)
    type = LLVM::LLVMArrayType::get(byte, size);
  else if (size == 1 || !keepsUnitsApart)
    type = IntegerType::get(context, size * 8);
  else
    type = VectorType::get(size, byte);
  return type;
}

Value Memory::assemble(Editor &editor, Location location, Type type,
                       ArrayRef<Fragment> fragments, bool keepsUnitsApart) {
  return llvm_dialect::assemble(editor, location, getLayout(), type, fragments,
                                keepsUnitsApart);
}

/// Returns the alignment that the memcpy or memset `op` promises for the
/// address `position` bytes after its pointer operand number `operand`.
static uint64_t getAlignment(Operation *op, unsigned operand,
                             uint32_t position) {
  ArrayAttr attributes =
      cast<ArgAndResultAttrsOpInterface>(op).getArgAttrsAttr();
  IntegerAttr promised;
  if (attributes && operand < attributes.size())
    promised = cast<DictionaryAttr>(attributes[operand])
                   .getAs<IntegerAttr>(LLVM::LLVMDialect::getAlignAttrName());
  return llvm::MinAlign(promised ? promised.getValue().getZExtValue() : 1,
                        position);
}

Fragments Memory::loadFromSource(Editor &editor, Operation *copy, Field field) {
  Value address =
      createOffset(editor, copy->getLoc(), copy->getOperand(1), field.offset);
  auto load = editor.create<LLVM::LoadOp>(copy->getLoc(), field.type, address);
  load.setAlignment(getAlignment(copy, 1, field.offset));
  return {{{editor.addHelper(load)}, 0, field.size}};
}

void Memory::storeToTarget(Editor &editor, Operation *copy, Field field,
                           ArrayRef<Fragment> fragments) {
  // A scalar or vector that covers the whole range is stored in its own type.
  Value value;
  if (!fragments.empty() && fragments.front().offset == 0) {
    TypeLayout stored = getLayout().get(fragments.front().value.getType());
    if (stored.size == field.size && !stored.facts.isAggregate)
      value = fragments.front().value;
  }
  if (!value)
    value = assemble(editor, copy->getLoc(), field.type, fragments, true);
  Value address =
      createOffset(editor, copy->getLoc(), copy->getOperand(0), field.offset);
  editor.create<LLVM::StoreOp>(copy->getLoc(), {}, {value, address})
      .setAlignment(getAlignment(copy, 0, field.offset));
}

void Memory::repeatOnRange(Editor &editor, Operation *op, uint32_t position,
                           uint32_t size) {
  OpBuilder &builder = editor.builder;
  Location location = op->getLoc();
  SmallVector<Value, 3> operands(op->getOperands());
  SmallVector<Attribute, 3> attributes;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    NamedAttrList list;
    if (isa<LLVM::LLVMPointerType>(operand.getType())) {
      operand = createOffset(editor, location, operand, position);
      list.set(LLVM::LLVMDialect::getAlignAttrName(),
               builder.getI64IntegerAttr(
                   int64_t(getAlignment(op, index, position))));
    }
    attributes.push_back(list.getDictionary(op->getContext()));
  }
  if (operands.size() == 3)
    operands[2] = createConstant(
        editor, location,
        APInt(operands[2].getType().getIntOrFloatBitWidth(), size));

  Operation *shorter = op->clone();
  shorter->setOperands(operands);
  cast<ArgAndResultAttrsOpInterface>(shorter).setArgAttrsAttr(
      builder.getArrayAttr(attributes));
  // The inline forms have their length as an attribute.
  if (auto length = op->getAttrOfType<IntegerAttr>("len"))
    shorter->setAttr("len", IntegerAttr::get(length.getType(), size));
  builder.insert(shorter);
}

void Memory::moveKeptPart(Editor &editor, Allocation &allocation) {
  auto old = cast<LLVM::AllocaOp>(allocation.allocator);
  Location location = old.getLoc();
  auto kept =
      llvm::make_filter_range(allocation.pieces, [](const Piece &piece) {
        return piece.staysInMemory;
      });
  // The bytes that stay in memory move to a smaller alloca. Each keeps its
  // offset modulo the old alignment, since its accesses state alignments that
  // rely on that.
  uint64_t alignment = old.getAlignment().value_or(0);
  if (alignment == 0)
    alignment =
        std::max<uint64_t>(16, getLayout().get(old.getElemType()).alignment);
  auto begin = int64_t(llvm::alignDown(kept.begin()->offset, alignment));
  int64_t end = std::prev(kept.end())->getEnd();

  editor.builder.setInsertionPoint(old);
  Value smaller = LLVM::AllocaOp::create(
      editor.builder, location, old.getType(),
      LLVM::LLVMArrayType::get(editor.builder.getI8Type(), end - begin),
      createConstant(editor, location, APInt(32, 1)), alignment);

  for (const Use &use : allocation.uses) {
    if (use.isMarker()) {
      editor.setOperand(*use.operand, smaller);
      continue;
    }
    if (llvm::none_of(allocation.getPieces(use.offset, use.getEnd()),
                      [](const Piece &piece) { return piece.staysInMemory; }) &&
        !use.isPinned)
      continue;
    Value address = createOffset(editor, location, smaller, use.offset - begin);
    if (Type type = use.operand->get().getType(); type != address.getType())
      address = editor.addHelper(
          editor.create<LLVM::AddrSpaceCastOp>(location, type, address));
    editor.setOperand(*use.operand, address);
  }

  for (const Piece &piece : kept) {
    for (const Description &description : piece.descriptions) {
      auto expression = cast<LLVM::DIExpressionAttr>(description.expression);
      auto record = dyn_cast<LLVM::DbgDeclareOp>(description.record);
      // A DWARF operation other than a fragment was built for the variable's
      // value, and would be wrong for its address.
      if (!record || llvm::any_of(expression.getOperations(), [](auto element) {
            return element.getOpcode() != llvm::dwarf::DW_OP_LLVM_fragment;
          }))
        continue;
      Value address = createOffset(editor, location, smaller,
                                   piece.offset + description.offset - begin);
      LLVM::DbgDeclareOp::create(editor.builder, record.getLoc(), address,
                                 record.getVarInfo(), expression);
    }
  }
}
