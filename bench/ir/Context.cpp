// Registers dialects and plugins, and turns diagnostics into errors.

#include "bench/ir/LargeStack.h"
#include "bench/ir/Load.h"
#include "bench/support/Errors.h"
#include "slotbench/Promote.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

Error slotbench::registerDialects(DialectRegistry &registry,
                                  const Plugins &plugins) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerRegionModels(registry);
  registerAllToLLVMIRTranslations(registry);
  registerAllFromLLVMIRTranslations(registry);
  for (const std::string &path : plugins.dialects) {
    Expected<DialectPlugin> plugin = DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : plugins.passes) {
    Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return Error::success();
}

Expected<std::unique_ptr<MLIRContext>>
slotbench::createContext(const Plugins &plugins) {
  DialectRegistry registry;
  if (Error error = registerDialects(registry, plugins))
    return error;
  return std::make_unique<MLIRContext>(registry,
                                       MLIRContext::Threading::DISABLED);
}

static std::string describe(const Diagnostic &diagnostic) {
  auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (!place)
    return diagnostic.str();
  return llvm::formatv("{0}:{1}:{2}: {3}", place.getFilename().getValue(),
                       place.getLine(), place.getColumn(), diagnostic.str());
}

Error slotbench::captureErrors(MLIRContext &context,
                               function_ref<LogicalResult()> action) {
  // Attaching the op to a diagnostic can cost as much as printing the module.
  context.printOpOnDiagnostic(false);
  std::string first;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (first.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      first = describe(diagnostic);
  });
  if (succeeded(action()))
    return Error::success();
  return fail("{0}", first.empty() ? "failed without a message" : first);
}

Error slotbench::verifyModule(ModuleOp module) {
  return captureErrors(*module.getContext(), [&] {
    LogicalResult result = failure();
    onLargeStack([&] { result = verify(module); });
    return result;
  });
}
