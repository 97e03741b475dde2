// A few slots that are written in many if-else statements. It measures the cost
// of each block argument.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kVariablesParameter{
    .name = "variables", .help = "slots", .defaultValue = 4, .min = 1};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots =
      program.declareAll(program.get(kVariablesParameter));
  for (uint64_t join = 0; join < program.size(); ++join)
    emitDiamond(program, slots[join % slots.size()], slots);
  program.endFunction(program.checksum(slots));
}

Family manyJoins() {
  return {.name = "many-joins",
          .summary = "few slots, very many joins",
          .sizeUnit = "joins",
          .parameters = {kVariablesParameter},
          .emit = emit};
}

} // namespace slotbench::gen
