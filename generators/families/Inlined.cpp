// Code as an inliner leaves it: the slots of every callee are in the entry
// block, and each is live for a few blocks between its lifetime markers. The
// inlined calls are conditional and in a loop, so block arguments that are
// placed without regard to liveness are nearly all dead.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots of each inlined call",
                                    .defaultValue = 4,
                                    .min = 1};

static void emitCallee(Program &program, Slots locals, Slot result) {
  Value argument = program.load(result);
  for (Slot local : locals) {
    emitLifetimeStart(program, local);
    program.assign(local, program.mix(argument, program.freshValue()));
  }
  emitDiamond(program, locals.take_front(), locals);
  program.assign(result, program.checksum(locals));
  for (Slot local : llvm::reverse(locals))
    emitLifetimeEnd(program, local);
}

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  Slot counter = slots[0], result = slots[1];
  program.assign(result, program.freshValue());
  Loop loop = beginLoop(program, counter, program.trips);
  for (Slots locals :
       groupsOf(Slots(slots).drop_front(2), program.get(kWidthParameter))) {
    emitBranch(
        program, program.test(result),
        [&] { emitCallee(program, locals, result); },
        [&] { program.update(result, counter); });
  }
  endLoop(program, loop);
  program.endFunction(program.load(result));
}

Family inlined() {
  return {.name = "inlined",
          .summary = "short-lived slots between lifetime markers",
          .hasMemRefForm = false,
          .minSlots = 3,
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
