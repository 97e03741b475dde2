// Places allocations, and lays values out in bytes as the data layout says.

#include "bench/check/interpreter/Memory.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

#include <cstring>

using namespace llvm;

namespace slotbench::interpreter {

void Memory::clear() {
  allocations.clear();
  bytes.clear();
  owners.clear();
}

Lane Memory::makeUndef(unsigned width) {
  // One step of a linear congruential generator, with Knuth's constants.
  noise = noise * 6364136223846793005 + 1442695040888963407;
  APInt word(64, noise ^ (noise >> 32));
  return {width > 64 ? APInt::getSplat(width, word) : word.trunc(width),
          choices.undefIsPoison};
}

void Memory::fillWithUndef(uint64_t address, uint64_t size) {
  for (; size > 0; --size)
    storeLane(address++, makeUndef(8));
}

std::optional<uint64_t> Memory::allocate(uint64_t size, Align alignment,
                                         bool pinned) {
  uint64_t gap = 8 + (pinned ? 0 : choices.seed % 8 * 24);
  uint64_t address = alignTo(bytes.size() + gap, alignment) | alignment.value();
  if (size >= kCapacity || address + size >= kCapacity)
    return std::nullopt;
  owners.resize(address, kNoOwner);
  owners.resize(address + size + 1, allocations.size());
  bytes.resize(owners.size());
  allocations.push_back({address, size, true});
  fillWithUndef(address, size);
  return address;
}

void Memory::setAlive(uint64_t address, bool isAlive) {
  if (getOwner(address) == kNoOwner)
    return;
  Allocation &allocation = allocations[getOwner(address)];
  allocation.isAlive = isAlive;
  if (isAlive)
    fillWithUndef(allocation.address, allocation.size);
  else
    fill(allocation.address, {APInt(8, 0), /*isPoison=*/true}, allocation.size);
}

const char *Memory::checkAccess(uint64_t address, uint64_t size,
                                Align alignment, bool writes) const {
  if (size == 0)
    return nullptr;
  if (getOwner(address) == kNoOwner)
    return "accesses an address that is in no allocation";
  const Allocation &allocation = allocations[getOwner(address)];
  if (size > allocation.address + allocation.size - address)
    return "accesses memory past the end of an allocation";
  if (writes && !allocation.isAlive)
    return "writes to an allocation whose lifetime has ended";
  if (!isAligned(alignment, address))
    return "claims an alignment that its address lacks";
  return nullptr;
}

bool Memory::isOutOfBounds(uint64_t from, uint64_t to, bool inBounds) const {
  if (getOwner(to) == kNoOwner)
    return inBounds && from != to;
  return getOwner(from) != getOwner(to) &&
         (inBounds || getOwner(from) != kNoOwner);
}

Lane Memory::loadLane(uint64_t address, unsigned width) const {
  unsigned size = divideCeil(width, 8);
  Lane lane = {APInt(8 * size, 0)};
  for (auto [index, byte] : enumerate(ArrayRef(bytes).slice(address, size))) {
    unsigned rank = layout.isBigEndian() ? size - 1 - index : index;
    lane.bits.insertBits(byte.value, 8 * rank, 8);
    lane.isPoison |= byte.isPoison;
  }
  if (width != 8 * size)
    lane.bits = lane.bits.trunc(width);
  return lane;
}

void Memory::storeLane(uint64_t address, const Lane &lane) {
  unsigned size = divideCeil(lane.bits.getBitWidth(), 8);
  for (unsigned index = 0; index < size; ++index) {
    unsigned rank = layout.isBigEndian() ? size - 1 - index : index;
    bytes[address + index] = {
        uint8_t(lane.bits.getRawData()[rank / 8] >> (rank % 8 * 8)),
        lane.isPoison};
  }
}

/// Splits a value of `type` at `address` into scalars, and calls `visit` with
/// the address and type of each. A vector whose elements are not whole bytes,
/// such as <8 x i1>, is bit-packed, and so is visited as one part.
static void forEachPart(uint64_t address, Type *type, const DataLayout &layout,
                        function_ref<void(uint64_t, Type *)> visit) {
  if (auto *record = dyn_cast<StructType>(type)) {
    const StructLayout *fields = layout.getStructLayout(record);
    for (auto [index, field] : enumerate(record->elements()))
      forEachPart(address + fields->getElementOffset(index), field, layout,
                  visit);
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    uint64_t stride = layout.getTypeAllocSize(array->getElementType());
    for (uint64_t index = 0; index < array->getNumElements(); ++index)
      forEachPart(address + index * stride, array->getElementType(), layout,
                  visit);
  } else if (type->isVectorTy() && getLaneWidth(type, layout) % 8 == 0) {
    for (uint64_t index = 0; index < countLanes(type); ++index)
      visit(address + index * getLaneWidth(type, layout) / 8,
            type->getScalarType());
  } else {
    visit(address, type);
  }
}

void Memory::load(uint64_t address, Type *type, Lanes &lanes) const {
  forEachPart(address, type, layout, [&](uint64_t at, Type *part) {
    Lane whole = loadLane(at, layout.getTypeSizeInBits(part));
    if (part->isVectorTy())
      lanes.append(regroup(whole, getLaneWidth(part, layout), layout));
    else
      lanes.push_back(std::move(whole));
  });
}

void Memory::store(uint64_t address, Type *type, ArrayRef<Lane> lanes) {
  if (type->isAggregateType())
    fillWithUndef(address, layout.getTypeStoreSize(type));
  forEachPart(address, type, layout, [&](uint64_t at, Type *part) {
    if (!part->isVectorTy())
      return storeLane(at, lanes.consume_front());
    storeLane(at, regroup(lanes.take_front(countLanes(part)),
                          layout.getTypeSizeInBits(part), layout)[0]);
    lanes = lanes.drop_front(countLanes(part));
  });
}

void Memory::copy(uint64_t target, uint64_t source, uint64_t size) {
  if (size != 0)
    std::memmove(&bytes[target], &bytes[source], size * sizeof(Byte));
}

void Memory::fill(uint64_t target, const Lane &byte, uint64_t size) {
  for (; size > 0; --size)
    storeLane(target++, byte);
}

} // namespace slotbench::interpreter
