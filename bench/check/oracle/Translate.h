// Translates the `llvm` dialect to LLVM IR, and optimises that.

#ifndef SLOTBENCH_CHECK_ORACLE_TRANSLATE_H
#define SLOTBENCH_CHECK_ORACLE_TRANSLATE_H

#include "bench/ir/Load.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace slotbench {

/// Translates a module in the `llvm` dialect, without its debug info, and
/// verifies the result. One that names no data layout gets this machine's.
llvm::Expected<std::unique_ptr<llvm::Module>>
translate(mlir::ModuleOp lowered, llvm::LLVMContext &context);

/// Whether the target triple and data layout of `module` suit this machine.
bool isForThisMachine(mlir::ModuleOp module);

/// Runs the few passes that fold constants, poison and `undef`. They cost a
/// small part of what `-O2` does.
void optimiseQuickly(llvm::Module &module);

void optimiseFully(llvm::Module &module);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_TRANSLATE_H
