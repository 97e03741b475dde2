// A sequence of counted loops. Each slot is updated in one of them, and so
// needs a block argument at its header.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{
    .name = "width",
    .help = "slots written in each loop, with its counter",
    .defaultValue = 5,
    .min = 1};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  for (Slots group : groupsOf(slots, program.get(kWidthParameter))) {
    Loop loop = beginLoop(program, group.front(), program.trips);
    program.update(group.drop_front(), slots);
    endLoop(program, loop);
  }
  program.endFunction(program.checksum(slots));
}

Family loops() {
  return {.name = "loops",
          .summary = "a long run of small loops",
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
