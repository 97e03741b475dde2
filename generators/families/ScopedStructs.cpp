// The body of a loop is one block, in which one struct after another begins and
// ends its lifetime. LLVM's SROA was reported to scan the block again for each
// struct (llvm-project issue 224617).

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> structs = allocateStructs(program, program.size());
  std::vector<Slot> scalars = program.declareAll(2);
  Slot total = scalars[0];
  Loop loop = beginLoop(program, scalars[1], program.trips);
  for (auto [index, whole] : llvm::enumerate(structs)) {
    emitLifetimeStart(program, whole);
    initializeStruct(program, whole);
    updateStruct(program, whole, index, program.load(total));
    program.assign(total, checksumStructs(program, whole));
    emitLifetimeEnd(program, whole);
  }
  endLoop(program, loop);
  program.endFunction(program.load(total));
}

Family scopedStructs() {
  return {.name = "scoped-structs",
          .summary = "short-lived structs, one after another in one loop body",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
