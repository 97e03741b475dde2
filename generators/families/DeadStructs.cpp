// Half of the structs are written and never read. LLVM's SROA was reported to
// search its whole worklist for each allocation that it deleted (llvm-project
// issue 105809).

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> live;
  for (auto [index, whole] :
       llvm::enumerate(allocateStructs(program, program.size()))) {
    initializeStruct(program, whole);
    if (index % 2 == 0)
      live.push_back(whole);
  }
  program.endFunction(checksumStructs(program, live));
}

Family deadStructs() {
  return {.name = "dead-structs",
          .summary = "structs that are never read, among structs that are",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
