// Splits the allocations of dialects that src/dialects/ does not describe,
// through MLIR's destructuring interfaces. Those make a new allocation for each
// piece that is split off.

#ifndef SLOTBENCH_FUSED_DESTRUCTURE_H
#define SLOTBENCH_FUSED_DESTRUCTURE_H

#include "src/memory/Hooks.h"

namespace slotbench {

/// Splits each of `allocators` that can be split, and then its pieces likewise.
/// Returns whether it split any.
bool destructureForeign(llvm::ArrayRef<mlir::Operation *> allocators,
                        Editor &editor, Dialects &dialects);

} // namespace slotbench

#endif // SLOTBENCH_FUSED_DESTRUCTURE_H
