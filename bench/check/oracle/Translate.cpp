// Calls MLIR's translation to LLVM IR, and LLVM's optimisation passes.

#include "bench/check/oracle/Translate.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace slotbench;

static const DataLayout &getHostLayout() {
  static const DataLayout layout =
      cantFail(orc::JITTargetMachineBuilder(Triple(sys::getProcessTriple()))
                   .getDefaultDataLayoutForTarget());
  return layout;
}

Expected<std::unique_ptr<Module>> slotbench::translate(mlir::ModuleOp lowered,
                                                       LLVMContext &context) {
  context.setDiscardValueNames(true);
  std::unique_ptr<Module> module;
  if (Error error = captureErrors(*lowered.getContext(), [&] {
        module = mlir::translateModuleToLLVMIR(lowered, context);
        return success(module != nullptr);
      }))
    return error;
  StripDebugInfo(*module);
  if (module->getDataLayoutStr().empty())
    module->setDataLayout(getHostLayout());
  return module;
}

bool slotbench::isForThisMachine(mlir::ModuleOp module) {
  OwnedModule empty = module.cloneWithoutRegions();
  empty->getBodyRegion().emplaceBlock();
  LLVMContext context;
  std::optional<std::unique_ptr<Module>> translated =
      expectedToOptional(translate(*empty, context));
  if (!translated)
    return false;
  const DataLayout &layout = (*translated)->getDataLayout();
  const Triple &triple = (*translated)->getTargetTriple();
  return layout.isBigEndian() == getHostLayout().isBigEndian() &&
         layout.getPointerSize() == getHostLayout().getPointerSize() &&
         layout.getAllocaAddrSpace() == 0 &&
         (triple.empty() ||
          triple.getArch() == Triple(sys::getProcessTriple()).getArch());
}

namespace {

/// A reusable pipeline. On a small module, set-up costs more than running.
class Optimiser {
public:
  explicit Optimiser(StringRef pipeline) {
    builder.registerModuleAnalyses(moduleAnalyses);
    builder.registerCGSCCAnalyses(callGraphAnalyses);
    builder.registerFunctionAnalyses(functionAnalyses);
    builder.registerLoopAnalyses(loopAnalyses);
    builder.crossRegisterProxies(loopAnalyses, functionAnalyses,
                                 callGraphAnalyses, moduleAnalyses);
    cantFail(builder.parsePassPipeline(passes, pipeline));
  }

  void run(Module &module) {
    passes.run(module, moduleAnalyses);
    moduleAnalyses.clear();
  }

private:
  PassBuilder builder;
  LoopAnalysisManager loopAnalyses;
  FunctionAnalysisManager functionAnalyses;
  CGSCCAnalysisManager callGraphAnalyses;
  ModuleAnalysisManager moduleAnalyses;
  ModulePassManager passes;
};

} // namespace

void slotbench::optimiseQuickly(Module &module) {
  // `instcombine` and `sroa` are left out, since they turn a `memcpy` into a
  // load of one integer, which spreads poison in programs that are right.
  static Optimiser optimiser("function(early-cse,simplifycfg)");
  optimiser.run(module);
}

void slotbench::optimiseFully(Module &module) {
  Optimiser("default<O2>").run(module);
}
