// One store and one load for each slot, among many ops that touch no slot. A
// promoter that scans the function pays for all those unrelated ops.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kGapParameter{.name = "gap",
                                  .help = "unrelated ops for each slot",
                                  .defaultValue = 32,
                                  .multipliesSize = true};
constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "accesses in each block",
                                    .defaultValue = 16,
                                    .min = 1};

static void emit(Program &program) {
  uint64_t gap = program.get(kGapParameter);
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  for (Slots group : groupsOf(slots, program.get(kWidthParameter))) {
    program.splitBlock();
    for (Slot slot : group)
      program.assign(slot,
                     program.addUnrelatedWork(program.freshValue(), gap / 2));
  }
  program.random.shuffle(slots);
  std::vector<Value> values;
  for (Slots group : groupsOf(slots, program.get(kWidthParameter))) {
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
          .parameters = {kGapParameter, kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
