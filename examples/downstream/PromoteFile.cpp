// Promotes the slots of an MLIR file, and prints the result.

#include "slotbench/Promote.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: promote-file FILE.mlir\n";
    return 2;
  }
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  slotbench::registerRegionModels(registry);
  mlir::MLIRContext context(registry);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  if (!module)
    return 2;

  slotbench::PromotionStats stats = slotbench::promoteSlots(*module);

  llvm::outs() << "// slots promoted: " << stats.slotsPromoted << '\n';
  module->print(llvm::outs());
}
