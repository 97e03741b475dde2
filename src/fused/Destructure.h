// Splits the allocations of dialects without a model, by the hooks of MLIR's
// destructuring interfaces. The hooks make a new allocation for each piece.

#ifndef SLOTBENCH_FUSED_DESTRUCTURE_H
#define SLOTBENCH_FUSED_DESTRUCTURE_H

#include "src/memory/Hooks.h"

namespace slotbench {

/// Splits those of `allocators` that can be, and their pieces in turn. Returns
/// whether it split any.
bool destructureForeign(llvm::ArrayRef<mlir::Operation *> allocators,
                        Editor &editor, Dialects &dialects);

} // namespace slotbench

#endif // SLOTBENCH_FUSED_DESTRUCTURE_H
