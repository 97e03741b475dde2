// LLVM's own mem2reg and SROA passes, on the module translated to LLVM IR.
// Their time includes building each function's dominator tree and assumption
// cache, as that of MLIR's passes includes dominance. Lowering and translating
// are not timed.

#include "bench/ir/LargeStack.h"
#include "bench/ir/Lowering.h"
#include "bench/ir/Promoter.h"
#include "bench/support/Errors.h"

#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;
using namespace slotbench;

/// If `brokenDebugInfo` is given, bad debug info sets it instead of failing.
static Error verifyLlvm(const Module &module, bool *brokenDebugInfo) {
  std::string faults;
  raw_string_ostream out(faults);
  if (llvm::verifyModule(module, &out, brokenDebugInfo))
    return fail("{0}", StringRef(faults).split('\n').first);
  return Error::success();
}

namespace {

using FunctionPassRunner = void (*)(Function &, FunctionAnalysisManager &);

class LlvmPromoter final : public Promoter {
public:
  LlvmPromoter(mlir::MLIRContext &mlirContext, FunctionPassRunner runPass)
      : mlirContext(mlirContext), runPass(runPass) {
    analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    analyses.registerPass([] { return TargetIRAnalysis(); });
    analyses.registerPass([] { return AssumptionAnalysis(); });
    analyses.registerPass([] { return DominatorTreeAnalysis(); });
  }

  Error translate(mlir::ModuleOp lowered) {
    LLVMContext scratch;
    std::unique_ptr<Module> module;
    if (Error error = captureErrors(mlirContext, [&] {
          onLargeStack([&] {
            module = mlir::translateModuleToLLVMIR(
                lowered, scratch, "input", /*disableVerification=*/true);
          });
          return success(module != nullptr);
        }))
      return error;
    hasDebugInfo = !module->debug_compile_units().empty();
    raw_string_ostream(text) << *module;
    return verifyLlvm(*module, &cameWithBrokenDebugInfo);
  }

  void reset() override {
    analyses.clear();
    output.reset();
    // Debug metadata stays in the context, and would slow the next iteration.
    if (hasDebugInfo)
      context = std::make_unique<LLVMContext>();
    consolidateHeap();
    parse();
    consolidateHeap();
  }

  /// The analyses stay cached afterwards, as in `opt`, so freeing them is not
  /// charged to the pass.
  Error promote() override {
    for (Function &function : *output)
      if (!function.isDeclaration())
        runPass(function, analyses);
    return Error::success();
  }

  Error verify() override {
    bool stillBroken = false;
    return verifyLlvm(*output,
                      cameWithBrokenDebugInfo ? &stillBroken : nullptr);
  }

  IrCounts count() override { return countIr(*output); }

  Expected<OwnedModule> takeOutput() override {
    analyses.clear();
    OwnedModule imported;
    if (Error error = captureErrors(mlirContext, [&] {
          imported = mlir::translateLLVMIRToModule(
              std::move(output), &mlirContext, /*emitExpensiveWarnings=*/false);
          return success(bool(imported));
        }))
      return error;
    return imported;
  }

private:
  /// Parses `text` with `LLParser` itself, since LLVM's simpler entry points
  /// would strip debug info that is invalid.
  void parse() {
    output = std::make_unique<Module>("input", *context);
    SourceMgr sources;
    sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text), SMLoc());
    SMDiagnostic problem;
    if (LLParser(text, sources, problem, output.get(), nullptr, *context)
            .Run(/*UpgradeDebugInfo=*/false))
      reportFatalInternalError("LLVM cannot read its own output: " +
                               problem.getMessage());
  }

  mlir::MLIRContext &mlirContext;
  FunctionPassRunner runPass;
  /// The input as text. It is parsed again for each iteration, since a cloned
  /// module is laid out in memory differently from one that `opt` has parsed.
  std::string text;
  bool hasDebugInfo = false;
  std::unique_ptr<LLVMContext> context = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> output;
  FunctionAnalysisManager analyses;
  /// Whether the debug info was invalid before promotion. MLIR 22 exports the
  /// static members of C++ classes wrongly, which must not be blamed on the
  /// pass.
  bool cameWithBrokenDebugInfo = false;
};

} // namespace

/// Refuses slots other than `llvm.alloca`. A lowered `memref.alloca` is reached
/// through a descriptor, which LLVM's mem2reg cannot see through, so it would
/// be timed doing nothing.
static Error checkSlots(mlir::ModuleOp module) {
  StringRef foreign;
  onLargeStack([&] {
    module.walk([&](mlir::PromotableAllocationOpInterface allocator) {
      if (allocator->getName().getDialectNamespace() != "llvm")
        foreign = allocator->getName().getStringRef();
    });
  });
  if (foreign.empty())
    return Error::success();
  return fail("LLVM's passes need llvm.alloca slots, and the input has {0}",
              foreign);
}

static CreatedPromoter createFor(mlir::ModuleOp input,
                                 FunctionPassRunner runPass) {
  if (Error error = checkSlots(input))
    return error;
  OwnedModule lowered;
  onLargeStack([&] { lowered = input.clone(); });
  auto promoter = std::make_unique<LlvmPromoter>(*input.getContext(), runPass);
  Error error = Lowering().run(*lowered);
  if (!error)
    error = promoter->translate(*lowered);
  onLargeStack([&] { lowered = nullptr; });
  if (error)
    return fail("the input has no form in LLVM IR: {0}",
                toString(std::move(error)));
  return promoter;
}

CreatedPromoter slotbench::createLlvmPromoter(mlir::ModuleOp input,
                                              const ModuleSource &) {
  return createFor(input,
                   [](Function &function, FunctionAnalysisManager &analyses) {
                     PromotePass().run(function, analyses);
                   });
}

/// SROA gets the options that `opt -passes=sroa` gives it.
CreatedPromoter slotbench::createLlvmSroa(mlir::ModuleOp input,
                                          const ModuleSource &) {
  return createFor(input,
                   [](Function &function, FunctionAnalysisManager &analyses) {
                     SROAPass(SROAOptions::ModifyCFG).run(function, analyses);
                   });
}
