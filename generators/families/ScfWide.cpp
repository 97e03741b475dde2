// A few region ops, each of which writes every slot. A promoter that rebuilds
// an op once for each slot takes time quadratic in the number of slots.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kRegionsParameter{.name = "regions",
                                      .help = "region ops",
                                      .defaultValue = 5,
                                      .min = 1,
                                      .multipliesSize = true};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  for (uint64_t index = 0, count = program.get(kRegionsParameter);
       index < count; ++index) {
    emitNested(program, kSequentialKinds[index % std::size(kSequentialKinds)],
               slots.front(), program.trips,
               [&] { program.update(slots, slots); });
    program.random.shuffle(slots);
  }
  program.endFunction(program.checksum(slots));
}

Family scfWide() {
  return {.name = "scf-wide",
          .summary = "every slot through each region op",
          .controlFlow = ControlFlow::SCF,
          .parameters = {kRegionsParameter},
          .emit = emit};
}

} // namespace slotbench::gen
