// Runs MLIR's own conversions.

#include "bench/ir/Lowering.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/Load.h"
#include "bench/ir/Pipeline.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace slotbench;

static bool isLowered(ModuleOp module) {
  WalkResult search = module.walk([&](Operation *op) {
    return WalkResult(
        success(op == module || op->getName().getDialectNamespace() == "llvm"));
  });
  return !search.wasInterrupted();
}

llvm::Error Lowering::run(ModuleOp module) {
  MLIRContext &context = *module.getContext();
  return captureErrors(context, [&] {
    LogicalResult result = success();
    onLargeStack([&] {
      if (isLowered(module))
        return;
      if (!passes)
        passes =
            cantFail(parsePipeline("lower-affine,convert-scf-to-cf,convert-to-"
                                   "llvm,reconcile-unrealized-casts",
                                   context));
      // Conversions pass over unreachable blocks, and translation does not.
      IRRewriter rewriter(&context);
      std::ignore = eraseUnreachableBlocks(rewriter, module->getRegions());
      result = passes->run(module);
    });
    return result;
  });
}
