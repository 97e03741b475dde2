// Conditional memsets, memcpys, and loads and stores of part of a slot, in
// equal numbers. Promotion has to build new ops for each of them.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help =
                                        "slots written under each condition",
                                    .defaultValue = 4,
                                    .min = 1};

static void emitAccess(Program &program, size_t index, Slots slots) {
  constexpr unsigned slotSize = 4;
  Slot target = slots[index];
  // The source is never the target, since the operands of a memcpy may not
  // overlap.
  Slot source = slots[(index + 1 + program.random.below(slots.size() - 1)) %
                      slots.size()];
  switch (index % 4) {
  case 0:
    emitMemset(program, target,
               program.cast(ops::truncate, program.load(source), i8), slotSize);
    break;
  case 1:
    emitCopy(program, "memcpy", target, source, slotSize);
    break;
  case 2:
    program.store(program.cast(ops::truncate, program.load(source), i16),
                  target.as(i16));
    break;
  default:
    program.assign(target,
                   program.cast(ops::extend, program.load(source.as(i8)), i32));
  }
}

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  size_t next = 0;
  for (Slots group : groupsOf(slots, program.get(kWidthParameter)))
    emitBranch(program, program.test(group.front()), [&] {
      for (size_t end = next + group.size(); next < end; ++next)
        emitAccess(program, next, slots);
    });
  program.endFunction(program.checksum(slots));
}

Family intrinsics() {
  return {.name = "intrinsics",
          .summary = "partial accesses, memset and memcpy",
          .hasMemRefForm = false,
          .minSlots = 2,
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
