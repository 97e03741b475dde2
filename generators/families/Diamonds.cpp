// A sequence of if-else statements. Each slot is written in both arms of one of
// them, and so needs one block argument.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots written in each diamond",
                                    .defaultValue = 1,
                                    .min = 1};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  for (Slots group : groupsOf(slots, program.get(kWidthParameter)))
    emitDiamond(program, group, slots);
  program.endFunction(program.checksum(slots));
}

Family diamonds() {
  return {.name = "diamonds",
          .summary = "a long run of if-else",
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
