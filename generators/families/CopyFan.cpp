// One shared struct is copied to each of the other structs. Each copy is
// changed, and is copied back under a condition. Splitting any copy changes the
// uses of the shared struct.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> structs = allocateStructs(program, program.size());
  Slot shared = structs.front();
  initializeStruct(program, shared);
  for (size_t index = 1; index < structs.size(); ++index) {
    Slot copy = structs[index];
    copyStruct(program, copy, shared);
    updateStruct(program, copy, index, program.freshValue());
    emitBranch(program,
               program.test(emitMember(program, copy, index % kStructFields)),
               [&] { copyStruct(program, shared, copy); });
  }
  program.endFunction(checksumStructs(program, shared));
}

Family copyFan() {
  return {.name = "copy-fan",
          .summary = "one struct copied to and from very many others",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .minSlots = 2,
          .emit = emit};
}

} // namespace slotbench::gen
