// Turns a module into code that can be called, through MLIR's ExecutionEngine.

#ifndef SLOTBENCH_CHECK_ORACLE_COMPILE_H
#define SLOTBENCH_CHECK_ORACLE_COMPILE_H

#include "bench/ir/Load.h"
#include "bench/ir/Lowering.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace slotbench {

/// An entry point, and the engine that holds its code.
struct Executable {
  std::shared_ptr<mlir::ExecutionEngine> engine;
  std::string name;
  /// Takes the address of each argument, and then that of the result.
  void (*function)(void **) = nullptr;
  /// All integers, unless the function takes C's `argc` and `argv`.
  unsigned parameterCount = 0;
  bool takesArgv = false;
  /// An integer or a float of at most 64 bits, or null.
  mlir::Type resultType;
};

class Compiler {
public:
  Compiler();

  /// Lowers a copy of `module`, and compiles it with no optimisation, which
  /// could hide a fault as well as it costs time.
  llvm::Expected<Executable> compile(mlir::ModuleOp module,
                                     llvm::StringRef entry);

private:
  Lowering lowering;
};

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_COMPILE_H
