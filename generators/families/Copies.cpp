// A value is copied along a chain of slots, which become promotable one at a
// time from the last to the first, and the last copy has many uses. A promoter
// that replaces one load in each round moves those uses each time.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  std::vector<Slot> slots = beginWithChainedSlots(program);
  for (size_t index = slots.size() - 1; index > 0; --index)
    program.store(program.load(slots[index]), slots[index - 1]);
  Value last = program.load(slots.front());
  program.endFunction(program.checksum(std::vector(slots.size(), last)));
}

Family copies() {
  return {.name = "copies",
          .summary = "a chain of copies comes free back to front",
          .hasMemRefForm = false,
          .minSlots = 2,
          .emit = emit};
}

} // namespace slotbench::gen
