// Turns a module into code that can be called, through MLIR's ExecutionEngine.

#ifndef SLOTBENCH_CHECK_ORACLE_COMPILE_H
#define SLOTBENCH_CHECK_ORACLE_COMPILE_H

#include "bench/ir/Load.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace slotbench {

struct Executable {
  std::shared_ptr<mlir::ExecutionEngine> engine;
  std::string name;
  /// Takes the address of each argument, and then that of the result.
  void (*function)(void **) = nullptr;
  /// The parameters are all integers, unless they are C's `argc` and `argv`.
  unsigned parameterCount = 0;
  bool takesArgv = false;
  /// An integer or float type of at most 64 bits, or null for no result.
  mlir::Type resultType;
};

/// Registers this machine's target with LLVM. Call it before any translation.
void initializeHost();

/// Compiles a module in the `llvm` dialect, after `-O2` if `optimises` is set.
llvm::Expected<Executable> compile(mlir::ModuleOp lowered,
                                   llvm::StringRef entry, bool optimises);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_COMPILE_H
