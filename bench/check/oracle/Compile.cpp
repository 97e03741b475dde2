// Lowering to the `llvm` dialect, translation, and the JIT.

#include "bench/check/oracle/Compile.h"
#include "bench/ir/Pipeline.h"
#include "bench/support/Errors.h"
#include "bench/support/Installation.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

Compiler::Compiler(MLIRContext &context)
    : lowering(cantFail(parsePipeline("lower-affine,convert-scf-to-cf,convert-"
                                      "to-llvm,reconcile-unrealized-casts",
                                      context))) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  // It has what `vector.print` calls. Without it such files are only verified.
  llvm::sys::DynamicLibrary::LoadLibraryPermanently(
      (getLLVMToolsFolder() + "/../lib/libmlir_c_runner_utils.so")
          .str()
          .c_str());
}

Compiler::~Compiler() = default;

Error Compiler::lower(ModuleOp module) {
  // Conversions pass over unreachable blocks, and translation does not.
  IRRewriter rewriter(module.getContext());
  std::ignore = eraseUnreachableBlocks(rewriter, module->getRegions());
  WalkResult search = module.walk([&](Operation *op) {
    return op == module || op->getName().getDialectNamespace() == "llvm"
               ? WalkResult::advance()
               : WalkResult::interrupt();
  });
  if (!search.wasInterrupted())
    return Error::success();
  return captureErrors(*module.getContext(),
                       [&] { return lowering->run(module); });
}

static bool fitsInAWord(Type type) {
  return type.isF32() || type.isF64() ||
         (type.isInteger() && type.getIntOrFloatBitWidth() <= 64);
}

static Expected<Executable> describeEntry(ModuleOp lowered, StringRef entry) {
  auto function = lowered.lookupSymbol<FunctionOpInterface>(entry);
  if (!function)
    return fail("@{0} is not a function", entry);
  ArrayRef<Type> parameters = function.getArgumentTypes();
  ArrayRef<Type> results = function.getResultTypes();
  bool takesArgv = parameters.size() == 2 && parameters[0].isInteger(32) &&
                   isa<LLVM::LLVMPointerType>(parameters[1]);
  auto isInteger = [](Type type) {
    return type.isInteger() && fitsInAWord(type);
  };
  if (!takesArgv && !all_of(parameters, isInteger))
    return fail("@{0} takes neither integers nor argc and argv", entry);
  if (!all_of(results, fitsInAWord))
    return fail("@{0} returns neither an integer nor a float", entry);
  return Executable{.name = entry.str(),
                    .parameterCount = unsigned(parameters.size()),
                    .takesArgv = takesArgv,
                    .resultType = results.empty() ? Type() : results.front()};
}

/// Translation verifies the LLVM IR. What is dropped after it only costs time:
/// debug info, and the wrapper that the engine gives each external function.
static std::unique_ptr<llvm::Module>
translate(Operation *lowered, llvm::LLVMContext &context, StringRef entry) {
  std::unique_ptr<llvm::Module> module =
      translateModuleToLLVMIR(lowered, context);
  if (!module)
    return nullptr;
  if (module->getDataLayout().isBigEndian() != llvm::sys::IsBigEndianHost) {
    lowered->emitError("its byte order is not this machine's");
    return nullptr;
  }
  llvm::StripDebugInfo(*module);
  for (llvm::Function &function : *module)
    if (!function.isDeclaration() && !function.hasComdat())
      function.setLinkage(function.getName() == entry
                              ? llvm::Function::ExternalLinkage
                              : llvm::Function::InternalLinkage);
  return module;
}

Expected<Executable> Compiler::compile(ModuleOp module, StringRef entry) {
  auto function = module.lookupSymbol<FunctionOpInterface>(entry);
  if (!function || function.isExternal())
    return fail("it has no @{0}", entry);
  OwnedModule lowered = module.clone();
  if (Error error = lower(*lowered))
    return error;
  Expected<Executable> executable = describeEntry(*lowered, entry);
  if (!executable)
    return executable;

  auto builder = [&](Operation *op, llvm::LLVMContext &context) {
    return translate(op, context, entry);
  };
  if (Error error = captureErrors(*module.getContext(), [&] {
        auto engine = ExecutionEngine::create(
            *lowered, {.llvmModuleBuilder = builder,
                       .jitCodeGenOptLevel = llvm::CodeGenOptLevel::None,
                       .enableGDBNotificationListener = false,
                       .enablePerfNotificationListener = false});
        if (!engine)
          return LogicalResult(
              lowered->emitError(toString(engine.takeError())));
        executable->engine = std::move(*engine);
        return success();
      }))
    return error;
  if (Error error = executable->engine->lookupPacked(entry).moveInto(
          executable->function)) {
    consumeError(std::move(error)); // It lists every symbol of the module.
    return fail(
        "it needs symbols that neither it nor the C and C++ libraries define");
  }
  return executable;
}
