// Lowers to the `llvm` dialect with MLIR's own conversion passes.

#include "bench/ir/Lowering.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/Load.h"
#include "bench/ir/Pipeline.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace slotbench;

/// Runs `pipeline` on `module` if `needsIt` holds for any op in it. `passes`
/// caches the parsed pipeline.
static llvm::Error runIfNeeded(ModuleOp module, bool (*needsIt)(OperationName),
                               StringRef pipeline,
                               std::unique_ptr<PassManager> &passes) {
  MLIRContext &context = *module.getContext();
  return captureErrors(context, [&] {
    LogicalResult result = success();
    onLargeStack([&] {
      auto search = [&](Operation *op) {
        return WalkResult(failure(needsIt(op->getName())));
      };
      if (!module.getBody()->walk(search).wasInterrupted())
        return;
      if (!passes)
        passes = cantFail(parsePipeline(pipeline, context));
      // Conversions skip unreachable blocks, and translation would then fail on
      // the unconverted ops in them.
      IRRewriter rewriter(&context);
      std::ignore = eraseUnreachableBlocks(rewriter, module->getRegions());
      result = passes->run(module);
    });
    return result;
  });
}

llvm::Error Lowering::run(ModuleOp module) {
  return runIfNeeded(
      module,
      [](OperationName op) { return op.getDialectNamespace() != "llvm"; },
      "lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-"
      "casts",
      conversions);
}

llvm::Error Lowering::expandBuffers(ModuleOp module) {
  auto needsExpanding = [](OperationName op) {
    StringRef name = op.getStringRef();
    return name.starts_with("vector.") || name.starts_with("affine.vector_") ||
           llvm::is_contained({"memref.subview", "memref.collapse_shape",
                               "memref.expand_shape"},
                              name);
  };
  return runIfNeeded(
      module, needsExpanding,
      "convert-vector-to-scf{full-unroll},expand-strided-metadata,"
      "lower-affine,convert-vector-to-llvm",
      bufferPasses);
}
