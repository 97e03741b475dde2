// Lowers a module to the `llvm` dialect, ready for translation to LLVM IR.

#ifndef SLOTBENCH_IR_LOWERING_H
#define SLOTBENCH_IR_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

namespace slotbench {

/// Control flow and arithmetic are lowered one to one. Nothing is folded or
/// merged, so LLVM sees the reachable blocks and the accesses that MLIR sees.
/// One object serves many modules.
class Lowering {
public:
  /// Ops that have no lowering stay, for translation to refuse.
  llvm::Error run(mlir::ModuleOp module);

private:
  /// Built on first use: a module that is lowered already needs none.
  std::unique_ptr<mlir::PassManager> passes;
};

} // namespace slotbench

#endif // SLOTBENCH_IR_LOWERING_H
