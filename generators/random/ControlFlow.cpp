// The statements of a random program that branch or hold regions.

#include "generators/random/RandomProgram.h"

#include "llvm/Support/SaveAndRestore.h"

namespace slotbench::gen {

/// Writes a random graph of a few blocks, in which irreducible cycles,
/// unreachable blocks and repeated edges all arise by chance. Each block is a
/// scope of its own, since it need not dominate another.
void RandomProgram::writeBlocks() {
  if (!canOpenScope())
    return modifySlot();
  if (!program.canAddBlocks())
    return writeRegionOp(RegionKind::ExecuteRegion, pickCondition(),
                         &RandomProgram::writeBlocks);
  std::vector<Edge> blocks;
  for (uint64_t count = 2 + random.below(5); count > 0; --count) {
    Edge &block = blocks.emplace_back(program.newBlock());
    if (random.oneIn(3))
      block.argument = program.newValue(i32);
  }
  Value outgoing = pickWord();
  for (auto [index, block] : llvm::enumerate(blocks)) {
    writeTerminator(blocks, index, outgoing);
    program.beginBlock(block.target, block.argument);
    if (index + 1 < blocks.size())
      outgoing = writeScope(block.argument);
  }
  if (std::optional<Value> argument = blocks.back().argument)
    observeAndKeep(*argument);
}

/// Ends the block before `blocks[next]`. One edge always leads forwards. The
/// others may lead backwards, but only while the counter `fuel` lasts, so that
/// the program ends.
void RandomProgram::writeTerminator(llvm::ArrayRef<Edge> blocks, size_t next,
                                    Value value) {
  auto edgeTo = [&](llvm::ArrayRef<Edge> choices) {
    Edge edge = random.pick(choices);
    if (edge.argument)
      edge.argument = random.oneIn(3) ? program.input : value;
    return edge;
  };
  llvm::ArrayRef<Edge> ahead = blocks.drop_front(next);
  Edge onward = edgeTo(random.oneIn(3) ? ahead : ahead.take_front());
  if (random.oneIn(5))
    return program.branch(onward);

  bool mayLoop = next != 0 && random.oneIn(2);
  Value word = program.mix(value, program.freshValue());
  if (mayLoop) {
    // The fuel that is left also varies the choice of successor from one
    // iteration to the next.
    Value left = program.call("spend", program.addressOf(fuel));
    Value hasFuel = program.compare("sgt", left, program.zero);
    word = program.select(hasFuel, program.mix(left, word), program.zero);
  }
  llvm::ArrayRef<Edge> choices = mayLoop ? blocks.drop_back() : ahead;
  if (!random.oneIn(3)) {
    Value condition = program.compare("slt", word, program.zero);
    return program.branch(condition, edgeTo(choices), onward);
  }
  std::vector<Edge> cases = {onward};
  for (uint64_t count = 1 + random.below(4); count > 0; --count)
    cases.push_back(edgeTo(choices));
  Value selector = program.binary(ops::remainder, word,
                                  program.constant(std::ssize(cases) + 1));
  program.switchOn(selector, edgeTo(ahead), cases);
}

/// Writes a CFG loop that runs twice. The cycles that `writeBlocks` makes are
/// not enough to test loops, since they are often not executed.
void RandomProgram::writeCountedLoop() {
  if (!canOpenScope() || !program.canAddBlocks())
    return modifySlot();
  Slot counter = program.allocate(i32);
  Loop loop = beginLoop(program, counter, program.constant(2));
  writeScope(program.load(counter), &RandomProgram::modifySlot);
  endLoop(program, loop);
}

void RandomProgram::writeSequentialRegion() {
  RegionKind kind = random.pick(kSequentialKinds);
  if (kind == RegionKind::If || kind == RegionKind::ExecuteRegion)
    return writeRegionOp(kind, pickCondition());
  Value word = pickWord();
  writeRegionOp(kind, program.binary(ops::bitAnd, word, program.constant(3)));
}

void RandomProgram::writeAffineRegion() {
  RegionKind kind =
      random.oneIn(2) ? RegionKind::AffineFor : RegionKind::AffineIf;
  writeRegionOp(kind, kind == RegionKind::AffineFor && random.oneIn(3)
                          ? onceSymbol
                          : tripsSymbol);
}

void RandomProgram::writeParallelRegion() {
  constexpr RegionKind kinds[] = {RegionKind::Forall, RegionKind::Parallel,
                                  RegionKind::AffineParallel};
  RegionKind kind = random.pick(kinds);
  llvm::SaveAndRestore writable(
      firstWritable, random.oneIn(4) ? firstWritable : variables.size());
  writeRegionOp(kind, kind == RegionKind::AffineParallel ? onceSymbol : once);
}

void RandomProgram::writeRegionOp(RegionKind kind, Value control,
                                  Statement first) {
  if (!canOpenScope())
    return readSlot();
  std::optional<Value> initial;
  if (kind != RegionKind::Forall && random.oneIn(2))
    initial = pickWord();
  auto body = [&](unsigned, Value incoming) {
    llvm::SaveAndRestore depth(regionDepth, regionDepth + 1);
    return writeScope(incoming, first);
  };
  Value result = emitRegionOp(program, {.kind = kind,
                                        .control = control,
                                        .initial = initial,
                                        .secondArm = random.oneIn(2),
                                        .body = body});
  if (initial)
    observeAndKeep(result);
}

void RandomProgram::returnEarly() {
  if (regionDepth != 0)
    return;
  Block leave = program.newBlock();
  Block stay = program.newBlock();
  Value first = pickCondition();
  program.branch(program.binary(ops::bitAnd, first, pickCondition()), leave,
                 stay);
  program.beginBlock(leave);
  if (std::optional<Variable> variable =
          pickVariable(Access::Read, [](const Variable &choice) {
            return choice.isReadLast;
          }))
    observe(program.load(variable->slot));
  program.returnValue(program.load(trace));
  program.beginBlock(stay);
}

void RandomProgram::writeIf(Value condition, Statements body) {
  if (program.canAddBlocks())
    return emitBranch(program, condition, body);
  emitPlainRegionOp(program, RegionKind::If, condition, body);
}

} // namespace slotbench::gen
