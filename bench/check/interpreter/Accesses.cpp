// The interpreter's operations on pointers and memory.

#include "bench/check/interpreter/Interpreter.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace slotbench::interpreter {

/// Returns the top bits that mark a pointer's address space. All spaces share
/// one memory, but `addrspacecast` changes these bits, as it may on a GPU.
static uint64_t getTag(Type *pointer, const DataLayout &layout) {
  constexpr unsigned tagWidth = 6;
  unsigned space = pointer->getPointerAddressSpace();
  uint64_t tag = space == 0 ? 0 : 1 + space % ((1 << tagWidth) - 1);
  return tag << (layout.getPointerSizeInBits(space) - tagWidth);
}

static bool canHoldAddresses(Type *pointer, const DataLayout &layout) {
  return pointer->isPointerTy() &&
         is_contained({32U, 64U}, layout.getPointerTypeSizeInBits(pointer));
}

Lane Interpreter::makePointer(uint64_t address, Type *type) {
  if (!canHoldAddresses(type, layout)) {
    stop(Run::Unsupported, "uses a pointer that is not of 32 or 64 bits");
    return {APInt(1, 0)};
  }
  return {APInt(64, address == 0 ? 0 : address ^ getTag(type, layout))
              .trunc(getLaneWidth(type, layout))};
}

uint64_t Interpreter::getAddress(const Lane &pointer, Type *type) {
  if (!canHoldAddresses(type, layout)) {
    stop(Run::Unsupported, "uses a pointer that is not of 32 or 64 bits");
    return 0;
  }
  uint64_t bits = pointer.bits.getZExtValue();
  return bits == 0 ? 0 : bits ^ getTag(type, layout);
}

std::optional<uint64_t> Interpreter::access(const Operator &op,
                                            unsigned operand, uint64_t size,
                                            Align alignment, bool writes) {
  const Lane &pointer = lanesOf(op.getOperand(operand)).front();
  uint64_t address = getAddress(pointer, op.getOperand(operand)->getType());
  if (pointer.isPoison && size != 0)
    stop(Run::UndefinedBehaviour, "accesses memory through poison");
  else if (const char *fault =
               memory.checkAccess(address, size, alignment, writes))
    stop(Run::UndefinedBehaviour, fault);
  return hasStopped() ? std::nullopt : std::optional(address);
}

uint64_t Interpreter::allocate(uint64_t size, Align alignment, bool pinned) {
  std::optional<uint64_t> address = memory.allocate(size, alignment, pinned);
  if (!address)
    stop(Run::Unsupported, "needs too much memory");
  run.steps += size / 16;
  return address.value_or(0);
}

void Interpreter::placeGlobal(const GlobalVariable &global, Lanes &pointer) {
  hasStaleConstants = true;
  if (!global.hasInitializer())
    return stop(Run::Unsupported, "uses the external @" + global.getName());
  Type *type = global.getValueType();
  uint64_t address = allocate(layout.getTypeAllocSize(type),
                              layout.getPreferredAlign(&global));
  // Record the global's address before evaluating its initial value, which may
  // refer to that address.
  pointer.push_back(makePointer(address, global.getType()));
  const Lanes &initial = lanesOf(global.getInitializer());
  if (!hasStopped())
    memory.store(address, type, initial);
}

Lane Interpreter::offsetPointer(const GEPOperator &op, Operands operands) {
  Lane pointer = operands.consume_front()->front();
  uint64_t from = getAddress(pointer, op.getType());
  for (auto step = gep_type_begin(op); step != gep_type_end(op); ++step) {
    const Lane &index = operands.consume_front()->front();
    uint64_t number = index.bits.sextOrTrunc(64).getZExtValue();
    pointer.isPoison |= index.isPoison;
    if (StructType *record = step.getStructTypeOrNull())
      pointer.bits += layout.getStructLayout(record)->getElementOffset(number);
    else if (TypeSize stride = step.getSequentialElementStride(layout);
             stride.isFixed())
      pointer.bits += number * stride.getFixedValue();
    else
      stop(Run::Unsupported, "indexes a scalable vector");
  }
  pointer.isPoison |= memory.isOutOfBounds(
      from, getAddress(pointer, op.getType()), op.isInBounds());
  return pointer;
}

void Interpreter::fillOrCopy(const MemIntrinsic &call, Operands operands) {
  const Lane &length = operands[2]->front();
  if (length.isPoison)
    return stop(Run::UndefinedBehaviour, "fills or copies a poison length");
  uint64_t size = length.bits.getLimitedValue();
  const auto &op = cast<Operator>(call);
  std::optional<uint64_t> target =
      access(op, 0, size, call.getDestAlign().valueOrOne(), /*writes=*/true);
  if (!target)
    return;
  run.steps += size / 16;
  const auto *copy = dyn_cast<MemTransferInst>(&call);
  if (!copy)
    return memory.fill(*target, operands[1]->front(), size);
  std::optional<uint64_t> source = access(
      op, 1, size, copy->getSourceAlign().valueOrOne(), /*writes=*/false);
  if (!source)
    return;
  if (isa<MemCpyInst>(call) && *target != *source &&
      AbsoluteDifference(*target, *source) < size)
    return stop(Run::UndefinedBehaviour, "gives memcpy ranges that overlap");
  memory.copy(*target, *source, size);
}

void Interpreter::accessUnderMask(const IntrinsicInst &call, Operands operands,
                                  Lanes &result) {
  // The address is the first operand of a masked load, and the second of a
  // masked store.
  bool writes = call.getIntrinsicID() == Intrinsic::masked_store;
  const Value *pointer = call.getArgOperand(writes);
  Type *element =
      (writes ? call.getArgOperand(0) : &call)->getType()->getScalarType();
  uint64_t size = layout.getTypeStoreSize(element);
  uint64_t start = getAddress(operands[writes]->front(), pointer->getType());
  if (!layout.typeSizeEqualsStoreSize(element))
    return stop(Run::Unsupported, "masks lanes that are not whole bytes");
  for (auto [index, enabled] : enumerate(*operands[writes + 1])) {
    uint64_t address = start + index * size;
    if (enabled.isPoison || operands[writes]->front().isPoison)
      return stop(Run::UndefinedBehaviour, "accesses memory under poison");
    if (enabled.bits.isZero()) {
      if (!writes)
        result.push_back((*operands[2])[index]);
    } else if (const char *fault =
                   memory.checkAccess(address, size, Align(), writes)) {
      return stop(Run::UndefinedBehaviour, fault);
    } else if (writes) {
      memory.store(address, element, (*operands[0])[index]);
    } else {
      memory.load(address, element, result);
    }
  }
}

bool Interpreter::evaluateIntrinsic(const IntrinsicInst &call,
                                    Operands operands, Lanes &result) {
  Intrinsic::ID id = call.getIntrinsicID();
  if (isa<MemIntrinsic>(call))
    fillOrCopy(cast<MemIntrinsic>(call), operands);
  else if (call.isLifetimeStartOrEnd())
    memory.setAlive(
        getAddress(operands[0]->front(), call.getArgOperand(0)->getType()),
        id == Intrinsic::lifetime_start);
  else if (call.isLaunderOrStripInvariantGroup())
    result = *operands[0];
  else if (id == Intrinsic::masked_load || id == Intrinsic::masked_store)
    accessUnderMask(call, operands, result);
  else
    return id == Intrinsic::assume;
  return true;
}

bool Interpreter::evaluateAccess(const Operator &op, Operands operands,
                                 Lanes &result) {
  Type *type = op.getType();
  if (const auto *load = dyn_cast<LoadInst>(&op)) {
    if (auto address = access(op, 0, layout.getTypeStoreSize(type),
                              load->getAlign(), /*writes=*/false))
      memory.load(*address, type, result);
  } else if (const auto *store = dyn_cast<StoreInst>(&op)) {
    Type *stored = store->getValueOperand()->getType();
    if (auto address = access(op, 1, layout.getTypeStoreSize(stored),
                              store->getAlign(), /*writes=*/true))
      memory.store(*address, stored, *operands[0]);
  } else if (const auto *slot = dyn_cast<AllocaInst>(&op)) {
    TypeSize each = layout.getTypeAllocSize(slot->getAllocatedType());
    const Lane &count = operands[0]->front();
    if (each.isScalable() || count.isPoison)
      stop(Run::Unsupported, "allocates an unknown size");
    stack.push_back(
        allocate(SaturatingMultiply<uint64_t>(each.getKnownMinValue(),
                                              count.bits.getLimitedValue()),
                 slot->getAlign()));
    result.push_back(makePointer(stack.back(), type));
  } else if (const auto *offset = dyn_cast<GEPOperator>(&op)) {
    result.push_back(offsetPointer(*offset, operands));
  } else if (isa<AddrSpaceCastOperator>(op)) {
    const Lane &pointer = operands[0]->front();
    result.push_back(
        makePointer(getAddress(pointer, op.getOperand(0)->getType()), type));
    result.back().isPoison = pointer.isPoison;
  } else if (isa<PtrToIntOperator>(op) &&
             layout.hasUnstableRepresentation(op.getOperand(0)->getType())) {
    appendLanes(result, type, layout,
                [&](unsigned width) { return memory.makeUndef(width); });
  } else {
    return isa<IntrinsicInst>(&op) &&
           evaluateIntrinsic(*cast<IntrinsicInst>(&op), operands, result);
  }
  return true;
}

} // namespace slotbench::interpreter
