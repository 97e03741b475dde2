// Runs each step of lowering only on a module that needs it.

#include "bench/check/oracle/Lower.h"
#include "bench/check/oracle/ForeignDialect.h"
#include "bench/ir/Pipeline.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace slotbench;

static bool needsBufferPasses(ModuleOp module) {
  WalkResult search = module.walk([](Operation *op) {
    StringRef name = op->getName().getStringRef();
    return WalkResult(failure(
        name.starts_with("vector.") || name.starts_with("affine.vector_") ||
        llvm::is_contained(
            {"memref.subview", "memref.collapse_shape", "memref.expand_shape"},
            name)));
  });
  return search.wasInterrupted();
}

llvm::Expected<OwnedModule> Lowerer::lower(ModuleOp module) {
  MLIRContext &context = *module.getContext();
  OwnedModule lowered = module.clone();
  lowerForeignOps(*lowered);
  if (needsBufferPasses(*lowered)) {
    if (!bufferPasses)
      bufferPasses = cantFail(
          parsePipeline("convert-vector-to-scf{full-unroll},expand-strided-"
                        "metadata,lower-affine,convert-vector-to-llvm",
                        context));
    // Conversions pass over unreachable blocks, and translation does not.
    IRRewriter rewriter(&context);
    std::ignore = eraseUnreachableBlocks(rewriter, lowered->getBodyRegion());
    if (llvm::Error error =
            captureErrors(context, [&] { return bufferPasses->run(*lowered); }))
      return error;
  }
  if (llvm::Error error = lowering.run(*lowered))
    return error;
  return lowered;
}
