// C's `if (step(i)) goto err_i;`. The error labels fall through to one block
// that reads every slot, and the path of success overwrites them all. So each
// slot is written in two blocks whose dominance frontiers are far apart.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  std::vector<Edge> errors = program.newBlocks(slots.size());
  // About half of all calls fail at some step.
  Value limit = program.constant((uint64_t(1) << 30) / slots.size());
  for (const Edge &error : errors) {
    Value draw = program.mix(program.freshValue(), program.input);
    Block next = program.newBlock();
    program.branch(program.compare("ult", draw, limit), error, next);
    program.beginBlock(next);
  }
  Block exit = program.newBlock();
  for (Slot slot : slots)
    program.assign(slot, program.input);
  program.branch({exit, program.input});
  for (size_t step = errors.size() - 1; step > 0; --step) {
    program.beginBlock(errors[step].target);
    program.branch(errors[step - 1]);
  }
  program.beginBlock(errors[0].target);
  program.branch({exit, program.checksum(slots)});
  Value result = program.newValue(i32);
  program.beginBlock(exit, result);
  program.endFunction(result);
}

Family ladder() {
  return {.name = "ladder",
          .summary = "C's `if (step()) goto err_i;`, step after step",
          .emit = emit};
}

} // namespace slotbench::gen
