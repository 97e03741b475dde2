// Slots that become promotable one at a time are all written under one branch.
// A promoter that adds an operand to the branch for each slot in turn copies
// all the branch's operands each time.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  std::vector<Slot> slots = beginWithChainedSlots(program);
  emitBranch(program, program.compare("slt", program.input, program.zero), [&] {
    for (Slot slot : slots)
      program.assign(slot, program.freshValue());
  });
  program.endFunction(program.checksum(slots));
}

Family roundsBlock() {
  return {.name = "rounds-block",
          .summary = "slots come free one at a time, and meet at one join",
          .hasMemRefForm = false,
          .minSlots = 2,
          .emit = emit};
}

} // namespace slotbench::gen
