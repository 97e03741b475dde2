// Chooses the types of an allocation's pieces, which are the ranges of it that
// each become one SSA value. The type must preserve every bit that can be read
// again, and which bytes are poison. A piece for which no type will do stays in
// memory.

#ifndef SLOTBENCH_MEMORY_PIECES_H
#define SLOTBENCH_MEMORY_PIECES_H

#include "src/memory/MemoryModel.h"

namespace slotbench {

/// Gives `allocation` a single piece that covers all of it, and chooses its
/// type.
Refusal makeWholePiece(Allocation &allocation);

/// Sets the type and the debug information of each piece of `allocation`.
/// `fields` are the ranges that its ops access. If some piece must stay in
/// memory, returns the reason for the first such piece.
Refusal choosePieceTypes(Allocation &allocation, llvm::ArrayRef<Field> fields);

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_PIECES_H
