// An interpreter: a switch in a loop, with one case (a handler) for each
// opcode. Most handlers branch to the loop's latch, which so has very many
// predecessors. Each handler has temporary slots of its own, and none of those
// is live at the latch.

#include "generators/emit/Machine.h"
#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "temporaries of each handler",
                                    .defaultValue = 4,
                                    .min = 1};
constexpr Parameter kFallthroughParameter{
    .name = "fallthrough",
    .help = "percentage of handlers that run on into the next",
    .defaultValue = 25,
    .max = 100};
constexpr Parameter kZeroedParameter{
    .name = "zeroed",
    .help = "percentage of temporaries also written on entry",
    .max = 100};

static void emit(Program &program) {
  program.beginFunction();
  Machine machine(program);
  uint64_t zeroedShare = program.get(kZeroedParameter);
  for (auto [index, slot] : llvm::enumerate(machine.temporaries()))
    if (isInShare(index, zeroedShare))
      program.store(program.zero, slot);
  std::vector<Slots> locals =
      groupsOf(machine.temporaries(), program.get(kWidthParameter));
  std::vector<Edge> handlers = program.newBlocks(locals.size());
  Block latch = program.newBlock();

  Loop loop =
      beginLoop(program, machine.stepCounter(), machine.emitStepLimit());
  Value step = program.load(machine.stepCounter());
  program.switchOn(machine.emitFetch(step, handlers.size() + 1), latch,
                   handlers);
  uint64_t share = program.get(kFallthroughParameter);
  for (size_t opcode = 0; opcode < handlers.size(); ++opcode) {
    program.beginBlock(handlers[opcode].target);
    machine.emitHandler(opcode, locals[opcode]);
    bool runsOn = opcode + 1 < handlers.size() && isInShare(opcode, share);
    program.branch(runsOn ? handlers[opcode + 1] : Edge(latch));
  }
  program.beginBlock(latch);
  endLoop(program, loop);
  program.endFunction(program.checksum(machine.registers()));
}

Family interpreter() {
  return {.name = "interpreter",
          .summary = "a huge switch in a loop",
          .minSlots = Machine::minSlots,
          .parameters = {kRegistersParameter, kWidthParameter,
                         kFallthroughParameter, kZeroedParameter},
          .emit = emit};
}

} // namespace slotbench::gen
