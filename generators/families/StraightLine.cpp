// One block of loads and stores. It measures the cost of promotion when no
// block argument is needed.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kUpdatesParameter{.name = "updates",
                                      .help = "updates of each slot",
                                      .defaultValue = 1,
                                      .multipliesSize = true};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  for (uint64_t round = program.get(kUpdatesParameter); round > 0; --round) {
    program.update(slots, slots);
    program.random.shuffle(slots);
  }
  program.endFunction(program.checksum(slots));
}

Family straightLine() {
  return {.name = "straight-line",
          .summary = "updates in one block",
          .parameters = {kUpdatesParameter},
          .emit = emit};
}

} // namespace slotbench::gen
