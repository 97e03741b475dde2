// Slots that become promotable one at a time are all written in one `scf.if`. A
// promoter that adds a result in each round rebuilds the op each time.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  std::vector<Slot> slots = beginWithChainedSlots(program);
  Value condition = program.compare("slt", program.input, program.zero);
  emitPlainRegionOp(program, RegionKind::If, condition, [&] {
    for (Slot slot : slots)
      program.assign(slot, program.freshValue());
  });
  program.endFunction(program.checksum(slots));
}

Family roundsRegion() {
  return {.name = "rounds-region",
          .summary = "slots come free one at a time, and leave one scf.if",
          .controlFlow = ControlFlow::SCF,
          .hasMemRefForm = false,
          .minSlots = 2,
          .emit = emit};
}

} // namespace slotbench::gen
