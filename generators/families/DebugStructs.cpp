// Each struct has a debug declaration, is copied from the struct before, and is
// changed, all in one block. Every field that SROA splits off needs its own
// debug records, on which LLVM's SROA was reported to be slow (llvm-project
// issue 145937).

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  llvm::StringRef location = defineDebugScope(program);
  program.beginFunction();
  std::vector<Slot> structs = allocateStructs(program, program.size());
  for (auto [index, whole] : llvm::enumerate(structs)) {
    emitDebugDeclare(program, program.addressOf(whole), kStructSize);
    if (index == 0)
      initializeStruct(program, whole);
    else
      copyStruct(program, whole, structs[index - 1]);
    updateStruct(program, whole, index, program.freshValue());
  }
  program.endFunction(checksumStructs(program, structs.back()), location);
}

Family debugStructs() {
  return {.name = "debug-structs",
          .summary = "copied structs, each with a debug declaration",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
