// A threaded interpreter: the handler of each opcode ends in a jump to any
// handler. The number of edges is quadratic in the number of handlers, so by
// default there are only as many handlers as the square root of the number of
// slots.

#include "generators/emit/Machine.h"
#include "generators/families/Families.h"

#include <cmath>

namespace slotbench::gen {

constexpr Parameter kHandlersParameter{
    .name = "handlers",
    .help = "handlers, or 0 for the square root of the slots",
    .max = 4096};

static void emit(Program &program) {
  program.beginFunction();
  Machine machine(program);
  uint64_t count = program.get(kHandlersParameter);
  if (count == 0)
    count = static_cast<uint64_t>(std::sqrt(program.size()));
  std::vector<Edge> handlers = program.newBlocks(count);
  Block exit = program.newBlock();

  Value limit = machine.emitStepLimit();
  Value halt = program.constant(-1);
  auto dispatch = [&] {
    Value step = increment(program, machine.stepCounter());
    Value running = program.compare("slt", step, limit);
    Value opcode =
        program.select(running, machine.emitFetch(step, count), halt);
    program.switchOn(opcode, exit, handlers);
  };
  program.store(program.zero, machine.stepCounter());
  dispatch();
  Slots temporaries = machine.temporaries();
  for (uint64_t opcode = 0; opcode < count; ++opcode) {
    size_t width = temporaries.size() / (count - opcode);
    program.beginBlock(handlers[opcode].target);
    machine.emitHandler(opcode, temporaries.take_front(width));
    temporaries = temporaries.drop_front(width);
    dispatch();
  }
  program.beginBlock(exit);
  program.endFunction(program.checksum(machine.registers()));
}

Family computedGoto() {
  return {.name = "computed-goto",
          .summary = "every handler jumps to every handler",
          .minSlots = Machine::minSlots,
          .parameters = {kRegistersParameter, kHandlersParameter},
          .emit = emit};
}

} // namespace slotbench::gen
