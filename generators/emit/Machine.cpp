// Writes the registers, the instruction fetch and the opcode handlers of the
// virtual machine that the benchmarks `interpreter` and `computed-goto` share.

#include "generators/emit/Machine.h"
#include "generators/emit/Branches.h"

namespace slotbench::gen {

Machine::Machine(Program &program)
    : program(program), registerCount(std::min(program.get(kRegistersParameter),
                                               program.size() / 2)),
      slots(program.allocateAll(program.size())) {
  for (Slot slot : registers())
    program.assign(slot, program.freshValue());
}

Value Machine::emitStepLimit() {
  return program.binary(ops::mul, program.trips, program.constant(64));
}

Value Machine::emitFetch(Value step, uint64_t count) {
  Value word = program.mix(step, program.input);
  return program.binary(ops::remainder, word,
                        program.constant(static_cast<int64_t>(count)));
}

void Machine::emitHandler(uint64_t opcode, Slots locals) {
  for (Slot local : locals)
    program.assign(local, program.load(program.random.pick(registers())));
  if (!locals.empty())
    emitBranch(program, program.test(locals.back()),
               [&] { program.update(locals.front(), registers()); });
  Slot target = registers()[opcode % registerCount];
  Value old = program.load(target);
  Value operands = program.checksum(locals);
  program.assign(target,
                 program.mix(old, program.binary(ops::add, operands,
                                                 program.freshValue())));
}

} // namespace slotbench::gen
