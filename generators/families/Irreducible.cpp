// A sequence of irreducible loops. Each can be entered at any of its blocks, so
// none of its blocks dominates the others.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{
    .name = "width",
    .help = "slots written in each loop, with its counter",
    .defaultValue = 4,
    .min = 1};
constexpr Parameter kEntriesParameter{
    .name = "entries",
    .help = "blocks at which each loop can be entered",
    .defaultValue = 2,
    .min = 2,
    .multipliesSize = true};

static void emitLoop(Program &program, Slots group, Slots sources) {
  std::vector<Edge> entries = program.newBlocks(program.get(kEntriesParameter));
  Block exit = program.newBlock();
  Slot counter = group.front();
  Slots targets = group.drop_front();

  Value steering = program.load(counter);
  Value selector = program.binary(ops::remainder, steering,
                                  program.constant(std::ssize(entries)));
  program.store(program.zero, counter);
  program.switchOn(selector, entries.back(),
                   llvm::ArrayRef(entries).drop_back());
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    if (entry != 0)
      program.branch(entries[entry]);
    program.beginBlock(entries[entry].target);
    for (size_t index = entry; index < targets.size(); index += entries.size())
      program.update(targets[index], sources);
  }
  Value again =
      program.compare("sle", increment(program, counter), program.trips);
  program.branch(again, entries.front(), exit);
  program.beginBlock(exit);
}

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  for (Slots group : groupsOf(slots, program.get(kWidthParameter)))
    emitLoop(program, group, slots);
  program.endFunction(program.checksum(slots));
}

Family irreducible() {
  return {.name = "irreducible",
          .summary = "jumps into the middle of loops",
          .parameters = {kWidthParameter, kEntriesParameter},
          .emit = emit};
}

} // namespace slotbench::gen
