// The functions of a module, each on its own, so that their costs can be told
// apart even under a pass that runs on the whole module.

#ifndef SLOTBENCH_IR_FUNCTIONS_H
#define SLOTBENCH_IR_FUNCTIONS_H

#include "bench/ir/Load.h"
#include "bench/results/Results.h"

#include "mlir/IR/SymbolTable.h"

namespace slotbench {

/// The functions that are defined at the top level of a module.
class IrFunctions {
public:
  explicit IrFunctions(mlir::ModuleOp module);

  /// The name and size of each function. Empty if there is only one, since its
  /// cost is then that of the module.
  std::vector<IrFunctionCost> describe() const;
  /// A module with the function, and declarations of the symbols that it uses.
  OwnedModule isolate(size_t index) const;

private:
  mlir::ModuleOp module;
  mlir::SymbolTable symbols;
  std::vector<mlir::Operation *> definitions;
};

/// Ranks the functions by time, or by size if they have no times. Returns the
/// indices of the first `top`, and of up to `spread` more from all lower ranks.
std::vector<size_t> pickFunctions(llvm::ArrayRef<IrFunctionCost> functions,
                                  size_t top, size_t spread);

} // namespace slotbench

#endif // SLOTBENCH_IR_FUNCTIONS_H
