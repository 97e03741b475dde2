// Every struct is written at the function's entry and read at its exit. In
// between, each struct is updated under a branch of its own. On such code,
// LLVM's SROA was reported to walk the CFG once for each allocation
// (llvm-project issue 107688).

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> structs = allocateStructs(program, program.size());
  for (Slot whole : structs)
    initializeStruct(program, whole);
  for (auto [index, whole] : llvm::enumerate(structs))
    emitBranch(program, program.test(emitMember(program, whole, 0)),
               [&] { updateStruct(program, whole, index, program.input); });
  program.endFunction(checksumStructs(program, structs));
}

Family longLivedStructs() {
  return {.name = "long-lived-structs",
          .summary = "structs written once, and read many joins later",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
