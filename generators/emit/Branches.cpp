// Writes the blocks of a conditional and of a counted loop.

#include "generators/emit/Branches.h"

namespace slotbench::gen {

void emitBranch(Program &program, Value condition, Statements thenArm,
                Statements elseArm) {
  Block thenBlock = program.newBlock();
  Block elseBlock = program.newBlock();
  Block join = elseArm ? program.newBlock() : elseBlock;
  program.branch(condition, thenBlock, elseBlock);
  program.beginBlock(thenBlock);
  thenArm();
  program.branch(join);
  if (elseArm) {
    program.beginBlock(elseBlock);
    elseArm();
    program.branch(join);
  }
  program.beginBlock(join);
}

void emitDiamond(Program &program, Slots targets, Slots sources) {
  auto arm = [&] { program.update(targets, sources); };
  emitBranch(program, program.test(program.random.pick(sources)), arm, arm);
}

Value increment(Program &program, Slot counter) {
  Value next = program.binary(ops::add, program.load(counter), program.one);
  program.store(next, counter);
  return next;
}

Loop beginLoop(Program &program, Slot counter, Value bound) {
  Block header = program.newBlock();
  Block body = program.newBlock();
  Block exit = program.newBlock();
  program.store(program.zero, counter);
  program.branch(header);
  program.beginBlock(header);
  program.branch(program.compare("slt", program.load(counter), bound), body,
                 exit);
  program.beginBlock(body);
  return {counter, header, exit};
}

void endLoop(Program &program, const Loop &loop) {
  increment(program, loop.counter);
  program.branch(loop.header);
  program.beginBlock(loop.exit);
}

} // namespace slotbench::gen
