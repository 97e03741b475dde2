// Gives the pieces of an allocation their types, so that every bit that can be
// read again survives, poison included. A piece for which no type will do stays
// in memory.

#ifndef SLOTBENCH_MEMORY_PIECES_H
#define SLOTBENCH_MEMORY_PIECES_H

#include "src/memory/MemoryModel.h"

namespace slotbench {

/// Gives `allocation` a single piece that covers all of it, and chooses its
/// type.
Refusal makeWholePiece(Allocation &allocation);

/// Sets the types and the descriptions of the pieces of `allocation`, which
/// cover `fields`. Returns the reason for a piece that stays, if one does.
Refusal choosePieceTypes(Allocation &allocation, llvm::ArrayRef<Field> fields);

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_PIECES_H
