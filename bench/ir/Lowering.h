// Lowers a module to the `llvm` dialect, ready for translation to LLVM IR.

#ifndef SLOTBENCH_IR_LOWERING_H
#define SLOTBENCH_IR_LOWERING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

namespace slotbench {

/// One object serves many modules, so that its pipelines are built only once.
class Lowering {
public:
  /// Lowers control flow and arithmetic one to one. Nothing is folded or
  /// merged, so LLVM sees the reachable blocks and the accesses that MLIR sees.
  /// Ops that have no lowering stay, for translation to refuse.
  llvm::Error run(mlir::ModuleOp module);
  /// Lowers subviews and vector transfers, which `run` leaves. Call it first.
  llvm::Error expandBuffers(mlir::ModuleOp module);

private:
  /// Each is built on first use, since many modules do not need it.
  std::unique_ptr<mlir::PassManager> conversions, bufferPasses;
};

} // namespace slotbench

#endif // SLOTBENCH_IR_LOWERING_H
