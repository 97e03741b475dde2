// Resets the record of an allocation, and finds which of its pieces overlap a
// range. A piece is a range of an allocation that becomes one SSA value.

#include "src/memory/Allocation.h"
#include "src/memory/Hooks.h"

using namespace mlir;
using namespace slotbench;

Allocation::Allocation() = default;
Allocation::~Allocation() = default;

void Allocation::reset(Operation *newAllocator, MemorySlot newSlot) {
  allocator = newAllocator;
  slot = newSlot;
  model = nullptr;
  size = 1;
  maySplit = isForeign = keepsType = partlyStays = false;
  needsLayout = ignoresType = nullptr;
  uses.clear();
  pieces.clear();
  discarded.clear();
  variables.clear();
  addressStores.clear();
  choices.clear();
  hooks.reset();
}

MutableArrayRef<Piece> Allocation::getPieces(uint32_t offset, uint32_t end) {
  if (offset == end)
    return {};
  if (pieces.size() == 1 && offset < pieces[0].getEnd() &&
      pieces[0].offset < end)
    return pieces;
  Piece *first = llvm::partition_point(
      pieces, [&](const Piece &piece) { return piece.getEnd() <= offset; });
  Piece *last =
      std::partition_point(first, pieces.end(), [&](const Piece &piece) {
        return piece.offset < end;
      });
  return {first, last};
}
