// Counts, makes and regroups lanes, the scalars that make up a value.

#include "bench/check/interpreter/Lanes.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace slotbench::interpreter {

uint64_t countLanes(Type *type) {
  if (type->isIntOrPtrTy() || type->isFloatingPointTy())
    return 1;
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  if (auto *array = dyn_cast<ArrayType>(type))
    return SaturatingMultiply(array->getNumElements(),
                              countLanes(array->getElementType()));
  if (!type->isStructTy())
    return type->isVoidTy() ? 0 : UINT64_MAX;
  uint64_t count = 0;
  for (Type *field : type->subtypes())
    count = SaturatingAdd(count, countLanes(field));
  return count;
}

unsigned getLaneWidth(Type *type, const DataLayout &layout) {
  return layout.getTypeSizeInBits(type->getScalarType());
}

void appendLanes(Lanes &lanes, Type *type, const DataLayout &layout,
                 function_ref<Lane(unsigned)> make) {
  if (type->isStructTy()) {
    for (Type *field : type->subtypes())
      appendLanes(lanes, field, layout, make);
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    for (uint64_t left = array->getNumElements(); left > 0; --left)
      appendLanes(lanes, array->getElementType(), layout, make);
  } else {
    for (uint64_t left = countLanes(type); left > 0; --left)
      lanes.push_back(make(getLaneWidth(type, layout)));
  }
}

Lanes regroup(ArrayRef<Lane> lanes, unsigned width, const DataLayout &layout) {
  unsigned oldWidth = lanes.front().bits.getBitWidth();
  if (oldWidth == width)
    return Lanes(lanes);
  unsigned total = oldWidth * lanes.size();
  auto lowestBitOf = [&](unsigned index, unsigned laneWidth) {
    return layout.isBigEndian() ? total - (index + 1) * laneWidth
                                : index * laneWidth;
  };
  APInt bits(total, 0), poison(total, 0);
  for (auto [index, lane] : enumerate(lanes)) {
    unsigned lowest = lowestBitOf(index, oldWidth);
    bits.insertBits(lane.bits, lowest);
    if (lane.isPoison)
      poison.setBits(lowest, lowest + oldWidth);
  }
  Lanes result;
  for (unsigned index = 0; index < total / width; ++index) {
    unsigned lowest = lowestBitOf(index, width);
    result.push_back({bits.extractBits(width, lowest),
                      !poison.extractBits(width, lowest).isZero()});
  }
  return result;
}

} // namespace slotbench::interpreter
