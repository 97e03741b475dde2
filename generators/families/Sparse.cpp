// One store and one load for each slot, among many ops that touch none. A
// promoter that scans the function pays for all of them.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter gapParameter{.name = "gap",
                                 .help = "unrelated ops for each slot",
                                 .defaultValue = 32,
                                 .multipliesSize = true};
constexpr Parameter widthParameter{.name = "width",
                                   .help = "accesses in each block",
                                   .defaultValue = 16,
                                   .min = 1};

static void emit(Program &program) {
  uint64_t gap = program.get(gapParameter);
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  for (Slots group : groupsOf(slots, program.get(widthParameter))) {
    program.splitBlock();
    for (Slot slot : group)
      program.assign(slot,
                     program.addUnrelatedWork(program.freshValue(), gap / 2));
  }
  program.random.shuffle(slots);
  std::vector<Value> values;
  for (Slots group : groupsOf(slots, program.get(widthParameter))) {
    program.splitBlock();
    for (Slot slot : group)
      values.push_back(
          program.addUnrelatedWork(program.load(slot), gap - gap / 2));
  }
  program.endFunction(program.checksum(std::move(values)));
}

Family sparse() {
  return {.name = "sparse",
          .summary = "few accesses among very many other ops",
          .parameters = {gapParameter, widthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
