// Parses and runs pass pipelines.

#include "bench/ir/Pipeline.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/Promoter.h"
#include "bench/support/Clock.h"
#include "bench/support/Errors.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

/// Strips an outer `builtin.module(...)`. The pass manager is anchored on the
/// module already, so it would look for nested modules and silently do nothing.
static StringRef withoutAnchor(StringRef passes) {
  StringRef inner = passes.trim();
  if (inner.consume_front("builtin.module") &&
      (inner = inner.ltrim()).consume_front("(") && inner.consume_back(")"))
    return inner;
  return passes;
}

Expected<std::unique_ptr<PassManager>>
slotbench::parsePipeline(StringRef passes, MLIRContext &context) {
  static std::once_flag registered;
  std::call_once(registered, registerAllPasses);

  auto manager =
      std::make_unique<PassManager>(&context, ModuleOp::getOperationName());
  manager->enableVerifier(false);
  std::string message;
  llvm::raw_string_ostream out(message);
  if (failed(parsePassPipeline(withoutAnchor(passes), *manager, out))) {
    StringRef cause = StringRef(message).split('\n').first;
    if (cause.contains("error: "))
      cause = cause.split("error: ").second;
    return fail("cannot read the pipeline '{0}': {1}", passes, cause);
  }
  // A first run on an empty module loads dialects and builds pattern sets,
  // which mlir-opt does not time either. A pass may refuse an empty module, so
  // errors are ignored.
  OwnedModule empty = ModuleOp::create(UnknownLoc::get(&context));
  consumeError(captureErrors(context, [&] { return manager->run(*empty); }));
  return manager;
}

Expected<double> slotbench::runPipeline(StringRef passes, ModuleOp module) {
  auto manager = parsePipeline(passes, *module.getContext());
  if (!manager)
    return manager.takeError();
  Clock::time_point start = Clock::now();
  if (Error error = captureErrors(*module.getContext(), [&] {
        LogicalResult result = failure();
        onLargeStack([&] { result = (*manager)->run(module); });
        return result;
      }))
    return fail("the pipeline '{0}' failed: {1}", passes,
                toString(std::move(error)));
  return secondsSince(start);
}
