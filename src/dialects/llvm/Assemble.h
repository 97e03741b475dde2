// Builds the LLVM value that a load would give, from the values that were
// stored.

#ifndef SLOTBENCH_DIALECTS_LLVM_ASSEMBLE_H
#define SLOTBENCH_DIALECTS_LLVM_ASSEMBLE_H

#include "src/dialects/llvm/Layout.h"

namespace slotbench::llvm_dialect {

/// Builds the value of `type` that a load would give from memory that holds
/// `fragments`, which are ranges of the bytes of stored values. With
/// `keepsBytesApart`, poison in one fragment does not spread to the others.
mlir::Value assemble(Editor &editor, mlir::Location location, Layout &layout,
                     mlir::Type type, llvm::ArrayRef<Fragment> fragments,
                     bool keepsBytesApart);

mlir::Value createConstant(Editor &editor, mlir::Location location,
                           const llvm::APInt &value);

/// `base` plus a number of bytes.
mlir::Value createOffset(Editor &editor, mlir::Location location,
                         mlir::Value base, int64_t offset);

} // namespace slotbench::llvm_dialect

#endif // SLOTBENCH_DIALECTS_LLVM_ASSEMBLE_H
