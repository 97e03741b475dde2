// The task --prepare: verifies an input, runs its set-up passes, and counts it.

#include "bench/ir/Functions.h"
#include "bench/ir/LargeStack.h"
#include "bench/worker/Tasks.h"

#include "mlir/Bytecode/BytecodeWriter.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static void emit(mlir::ModuleOp module, Emit form, PreparedIr &prepared) {
  raw_string_ostream out(prepared.ir);
  if (form == Emit::Bytecode)
    std::ignore = mlir::writeBytecodeToFile(module, out);
  if (form == Emit::Text)
    module->print(out,
                  mlir::OpPrintingFlags().assumeVerified().enableDebugInfo());
  if (form != Emit::Functions)
    return;
  IrFunctions functions(module);
  std::vector<IrFunctionCost> all = functions.describe();
  for (size_t index : pickFunctions(all, /*top=*/10, /*spread=*/6)) {
    prepared.functions.push_back({all[index].name, all[index].ops});
    raw_string_ostream text(prepared.functions.back().ir);
    functions.isolate(index)->print(text,
                                    mlir::OpPrintingFlags().assumeVerified());
  }
}

PreparedIr slotbench::prepareModule(mlir::ModuleOp module, StringRef setup,
                                    Emit form) {
  PreparedIr prepared;
  if (Error error = verifyModule(module))
    return {PreparedIr::DoesNotVerify, toString(std::move(error))};
  if (!setup.empty()) {
    Expected<double> seconds = runPipeline(setup, module);
    if (!seconds)
      return {PreparedIr::Crashed, toString(seconds.takeError())};
    if (Error error = verifyModule(module))
      return {PreparedIr::DoesNotVerify, toString(std::move(error))};
    prepared.setupNanoseconds = std::llround(*seconds * 1e9);
  }
  prepared.counts = countIr(module);
  onLargeStack([&] { emit(module, form, prepared); });
  return prepared;
}
