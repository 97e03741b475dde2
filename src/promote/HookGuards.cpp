// The guards, and the facts about the bits of LLVM types that they rest on.

#include "src/promote/HookGuards.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace slotbench;

static bool isCopy(Operation *op) {
  return isa<LLVM::MemcpyOp, LLVM::MemcpyInlineOp, LLVM::MemmoveOp>(op);
}

static bool isFill(Operation *op) {
  return isa<LLVM::MemsetOp, LLVM::MemsetInlineOp>(op);
}

/// The type that `op` loads or stores, or null if it is neither op.
static Type getAccessedType(Operation *op) {
  if (isa<LLVM::LoadOp>(op))
    return op->getResult(0).getType();
  return isa<LLVM::StoreOp>(op) ? op->getOperand(0).getType() : Type();
}

/// The width of the integer that a `type` can be cast to, or 0 if there is none
/// or the hooks would take another: the layout rounds the size of a vector up.
static uint64_t getCastableBits(Type type, const DataLayout &layout) {
  if (isa<LLVM::LLVMPointerType>(type))
    return layout.getTypeSizeInBits(type);
  if (type.isIntOrFloat())
    return LLVM::isCompatibleType(type) ? type.getIntOrFloatBitWidth() : 0;
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.isScalable() || !vector.getElementType().isIntOrFloat())
    return 0;
  uint64_t bits = vector.getNumElements() * vector.getElementTypeBitWidth();
  return bits == layout.getTypeSizeInBits(type) ? bits : 0;
}

/// The number of bits that a value of `type` holds, or nothing if the layout
/// cannot give a fixed size for it.
static std::optional<uint64_t> getValueBits(Type type,
                                            const DataLayout &layout) {
  uint64_t bits = 0;
  SmallVector<std::pair<Type, uint64_t>> parts = {{type, 1}};
  while (!parts.empty()) {
    auto [part, count] = parts.pop_back_val();
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(part)) {
      parts.emplace_back(array.getElementType(),
                         count * array.getNumElements());
    } else if (auto record = dyn_cast<LLVM::LLVMStructType>(part)) {
      if (record.isOpaque())
        return std::nullopt;
      for (Type field : record.getBody())
        parts.emplace_back(field, count);
    } else if (auto vector = dyn_cast<VectorType>(part)) {
      if (vector.isScalable())
        return std::nullopt;
      parts.emplace_back(vector.getElementType(),
                         count * vector.getNumElements());
    } else if (uint64_t width = getCastableBits(part, layout)) {
      bits += count * width;
    } else {
      return std::nullopt;
    }
  }
  return bits;
}

static bool isBigEndian(const DataLayout &layout) {
  auto endianness = dyn_cast_or_null<StringAttr>(layout.getEndianness());
  return endianness && endianness == "big";
}

/// Do the hooks rightly convert between a slot and an access of another type?
static bool canConvert(const Slot &slot, Type accessed, bool writes) {
  const DataLayout &layout = *slot.hooks->layout;
  uint64_t slotBits = getCastableBits(slot.elemType, layout);
  uint64_t bits = getCastableBits(accessed, layout);
  if (bits == 0 || bits > slotBits)
    return false;
  if (bits == slotBits)
    return true;
  // A store of part of a byte changes the whole byte.
  if (!isBigEndian(layout))
    return !writes || bits % 8 == 0;
  // The shift before a narrow read is made in the slot's own type.
  return bits % 8 == 0 && slotBits % 8 == 0 &&
         (writes || isa<IntegerType>(slot.elemType));
}

Refusal slotbench::guardAllocation(const Slot &slot) {
  auto buffer = dyn_cast<MemRefType>(slot.ptr.getType());
  if (buffer && buffer.getElementType() == slot.elemType &&
      llvm::any_of(buffer.getShape(), [](int64_t size) { return size != 1; }))
    return {slot.allocator, "it has more than one element"};
  return {};
}

Refusal slotbench::refuseAtSight(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<LLVM::StoreOp>(op) && use.getOperandNumber() == 0)
    return {op, "its address is stored to memory"};
  if (auto address = dyn_cast<LLVM::GEPOp>(op);
      address && llvm::any_of(address.getRawConstantIndices(),
                              [](int32_t index) { return index != 0; }))
    return {op, "this op takes the address of a part of it"};
  return {};
}

MemorySlot slotbench::getSlotAsSeenBy(const Slot &slot,
                                      const HookedUser &user) {
  if (!isCopy(user.op) && !isFill(user.op))
    return slot;
  // An address that is not the slot's was reached through ops whose hooks let
  // them go, so these have no offset. The bound keeps the cost linear.
  Value view = (*user.blockingUses.begin())->get(), base = view;
  for (int depth = 0; depth < 8 && base != slot.ptr; ++depth) {
    Operation *op = base.getDefiningOp();
    if (!isa_and_nonnull<LLVM::GEPOp, LLVM::BitcastOp, LLVM::AddrSpaceCastOp,
                         LLVM::LaunderInvariantGroupOp,
                         LLVM::StripInvariantGroupOp>(op))
      break;
    base = op->getOperand(0);
  }
  return {base == slot.ptr ? view : slot.ptr, slot.elemType};
}

Refusal slotbench::guardAccess(const Slot &slot, const HookedUser &user) {
  Operation *op = user.op;
  if (Type accessed = getAccessedType(op)) {
    if (user.writes ? cast<LLVM::StoreOp>(op).getVolatile_()
                    : cast<LLVM::LoadOp>(op).getVolatile_())
      return {op, "this access is volatile"};
    if (!canConvert(slot, accessed, user.writes))
      return {op, "the type of this access cannot be converted to its own"};
  } else if (isCopy(op) || isFill(op)) {
    if (user.blockingUses.size() > 1)
      return {op, "this op copies it onto itself"};
    if (!getValueBits(slot.elemType, *slot.hooks->layout))
      return {op, "this op works on bytes, and its type has no fixed size"};
  }
  return {};
}

Type slotbench::getTypeKeepingPadding(const Slot &slot) {
  bool copiedIn = false, copiedOut = false;
  Type accessedBytes;
  for (const HookedUser &user : slot.hooks->users) {
    if (isCopy(user.op)) {
      for (OpOperand *use : user.blockingUses)
        (use->getOperandNumber() == 0 ? copiedIn : copiedOut) = true;
    } else if (auto array = dyn_cast_if_present<LLVM::LLVMArrayType>(
                   getAccessedType(user.op));
               array && array.getElementType().isSignlessInteger(8)) {
      accessedBytes = array;
    }
  }
  if (!accessedBytes && !(copiedIn && copiedOut))
    return slot.elemType;

  const DataLayout &layout = *slot.hooks->layout;
  std::optional<uint64_t> bits = getValueBits(slot.elemType, layout);
  if (!bits)
    return slot.elemType;
  uint64_t size = layout.getTypeSize(slot.elemType);
  Type bytes = LLVM::LLVMArrayType::get(
      IntegerType::get(slot.elemType.getContext(), 8), size);
  // A copy with a slot that has been given this type has become such an access.
  bool needsBytes =
      accessedBytes == bytes || (copiedIn && copiedOut && *bits != size * 8);
  return needsBytes ? bytes : slot.elemType;
}

void slotbench::addOverlookedUses(Operation *op,
                                  SmallVectorImpl<OpOperand *> &uses) {
  if (isa<LLVM::InvariantStartOp>(op))
    llvm::append_range(uses, llvm::make_pointer_range(op->getUses()));
}

bool slotbench::overwritesWholeSlot(const Slot &slot, Operation *op) {
  if (!isa<LLVM::StoreOp>(op))
    return isCopy(op) || isFill(op);
  const DataLayout &layout = *slot.hooks->layout;
  return getCastableBits(getAccessedType(op), layout) ==
         getCastableBits(slot.elemType, layout);
}

bool slotbench::canCarry(Operation *branch, Type type) {
  return !isa_and_nonnull<LLVM::LLVMDialect>(branch->getDialect()) ||
         type.isSignlessInteger() || LLVM::isCompatibleType(type);
}

void slotbench::mendAlignment(Operation *original, Operation *helper) {
  if (!isCopy(original) || !isa<LLVM::LoadOp, LLVM::StoreOp>(helper))
    return;
  unsigned operand = isa<LLVM::LoadOp>(helper) ? 1 : 0;
  IntegerAttr promised;
  ArrayAttr attributes =
      cast<ArgAndResultAttrsOpInterface>(original).getArgAttrsAttr();
  if (attributes && operand < attributes.size())
    promised = cast<DictionaryAttr>(attributes[operand])
                   .getAs<IntegerAttr>(LLVM::LLVMDialect::getAlignAttrName());
  uint64_t alignment = promised ? promised.getValue().getZExtValue() : 1;
  if (auto load = dyn_cast<LLVM::LoadOp>(helper))
    load.setAlignment(alignment);
  else
    cast<LLVM::StoreOp>(helper).setAlignment(alignment);
}

void slotbench::setInsertionPointToTop(OpBuilder &builder, Block *block) {
  if (!block->empty() && isa<LLVM::LandingpadOp>(block->front()))
    builder.setInsertionPointAfter(&block->front());
  else
    builder.setInsertionPointToStart(block);
}
