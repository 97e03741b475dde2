// One switch, each case of which has a struct of its own. LLVM's promotion was
// reported to copy the values of all slots for each successor (llvm-project
// issue 142474).

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> structs = allocateStructs(program, program.size());
  std::vector<Edge> cases = program.newBlocks(structs.size());
  Block exit = program.newBlock();
  Value count = program.constant(std::ssize(structs));
  program.switchOn(program.binary(ops::remainder, program.input, count),
                   {exit, program.zero}, cases);
  for (auto [edge, whole] : llvm::zip_equal(cases, structs)) {
    program.beginBlock(edge.target);
    initializeStruct(program, whole);
    emitBranch(program, program.test(emitMember(program, whole, 0)),
               [&] { updateStruct(program, whole, 1, program.input); });
    program.branch({exit, checksumStructs(program, whole)});
  }
  Value result = program.newValue(i32);
  program.beginBlock(exit, result);
  program.endFunction(result);
}

Family switchStructs() {
  return {.name = "switch-structs",
          .summary = "a switch with a case and a struct for each",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
