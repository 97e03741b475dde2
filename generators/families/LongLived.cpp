// Slots that are written once at the top of the function and read at the
// bottom, after many joins. They need no block arguments, yet computing where
// each is live takes time proportional to slots times blocks.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{
    .name = "width",
    .help = "slots for each join that lies in between",
    .defaultValue = 2,
    .min = 1};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  Slot state = slots.front();
  std::vector<Slots> groups =
      groupsOf(Slots(slots).drop_front(), program.get(kWidthParameter));
  for (size_t join = 0; join < groups.size(); ++join)
    emitBranch(
        program, program.test(state),
        [&] {
          program.assign(state,
                         program.mix(program.load(state), program.input));
        },
        [&] { increment(program, state); });
  for (Slots group : groups) {
    program.splitBlock();
    for (Slot slot : group)
      program.update(state, slot);
  }
  program.endFunction(program.load(state));
}

Family longLived() {
  return {.name = "long-lived",
          .summary = "slots written once and read far away",
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
