// Lowers the programs that the oracle judges to the `llvm` dialect.

#ifndef SLOTBENCH_CHECK_ORACLE_LOWER_H
#define SLOTBENCH_CHECK_ORACLE_LOWER_H

#include "bench/ir/Load.h"
#include "bench/ir/Lowering.h"

namespace slotbench {

/// Adds to `Lowering` what no benchmark needs: subviews, vector transfers, and
/// the ops of ForeignDialect.h. One object serves many modules.
class Lowerer {
public:
  /// Returns a lowered copy.
  llvm::Expected<OwnedModule> lower(mlir::ModuleOp module);

private:
  /// Built on first use.
  std::unique_ptr<mlir::PassManager> bufferPasses;
  Lowering lowering;
};

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_LOWER_H
