// Finds the entry point, translates to LLVM IR, and sets the JIT up.

#include "bench/check/oracle/Compile.h"
#include "bench/check/oracle/Translate.h"
#include "bench/support/Errors.h"
#include "bench/support/Installation.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <sys/time.h>

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

void slotbench::initializeHost() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  // LLVM 22's FastISel miscompiles a `getelementptr` on a pointer that was cast
  // from a double. Promoting a union of the two types produces such casts.
  llvm::cl::getRegisteredOptions()["fast-isel"]->addOccurrence(0, "fast-isel",
                                                               "false");
  // `vector.print` calls this library. If the library is missing, programs that
  // print cannot be run, and are only verified.
  llvm::sys::DynamicLibrary::LoadLibraryPermanently(
      (getLLVMLibraryFolder() + "/libmlir_c_runner_utils.so").str().c_str());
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

/// Saves compile time: erases unused functions, and makes the others internal,
/// since the engine builds a wrapper for each external function.
static void prepareForJit(llvm::Module &module, StringRef entry) {
  for (llvm::Function &function : make_early_inc_range(module)) {
    if (function.isDeclaration())
      continue;
    // Keep all code in one section. The JIT scatters sections, and the unwinder
    // then misses some, so that a C++ exception aborts the program at random.
    function.setComdat(nullptr);
    function.setSection("");
    if (function.getName() == entry)
      function.setLinkage(llvm::Function::ExternalLinkage);
    else if (function.use_empty())
      function.eraseFromParent();
    else
      function.setLinkage(llvm::Function::InternalLinkage);
  }
}

static Expected<std::unique_ptr<ExecutionEngine>>
createEngine(ModuleOp lowered, StringRef entry, bool optimises) {
  // ExecutionEngine ignores its `jitCodeGenOptLevel`, so the level is set here.
  auto machine = llvm::orc::JITTargetMachineBuilder(
                     llvm::Triple(llvm::sys::getProcessTriple()))
                     .setCodeGenOptLevel(llvm::CodeGenOptLevel::None)
                     .createTargetMachine();
  if (!machine)
    return machine.takeError();
  auto builder = [&](Operation *op, llvm::LLVMContext &context) {
    std::unique_ptr<llvm::Module> module;
    if (Error error = translate(lowered, context).moveInto(module)) {
      op->emitError(toString(std::move(error)));
      return module;
    }
    prepareForJit(*module, entry);
    if (optimises)
      optimiseFully(*module);
    return module;
  };
  std::unique_ptr<ExecutionEngine> engine;
  if (Error error = captureErrors(*lowered.getContext(), [&] {
        if (Error failure = ExecutionEngine::create(
                                lowered,
                                {.llvmModuleBuilder = builder,
                                 .enableGDBNotificationListener = false,
                                 .enablePerfNotificationListener = false},
                                std::move(*machine))
                                .moveInto(engine))
          lowered.emitError(toString(std::move(failure)));
        return success(engine != nullptr);
      }))
    return error;
  return engine;
}

Expected<Executable> slotbench::compile(ModuleOp lowered, StringRef entry,
                                        bool optimises) {
  // The time limit is for the pass under test, so pause it while LLVM compiles.
  itimerval timeLeft = {};
  const itimerval stopped = {};
  setitimer(ITIMER_REAL, &stopped, &timeLeft);
  llvm::scope_exit resume([&] { setitimer(ITIMER_REAL, &timeLeft, nullptr); });

  Expected<Executable> executable = describeEntry(lowered, entry);
  if (!executable)
    return executable;

  if (Error error =
          createEngine(lowered, entry, optimises).moveInto(executable->engine))
    return error;
  if (Error error = executable->engine->lookupPacked(entry).moveInto(
          executable->function)) {
    // The JIT's own message lists every symbol of the module.
    consumeError(std::move(error));
    return fail(
        "it needs symbols that neither it nor the C and C++ libraries define");
  }
  return executable;
}
