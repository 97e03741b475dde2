// Writes a chain of pointers that makes slots promotable one at a time.

#include "generators/emit/Rounds.h"

namespace slotbench::gen {

std::vector<Slot> beginWithChainedSlots(Program &program) {
  program.beginFunction();
  size_t linkCount = program.size() / 2;
  std::vector<Slot> slots = program.declareAll(program.size() - linkCount);
  std::vector<Slot> links =
      program.allocateAll(std::vector<Type>(linkCount, pointerType));
  for (size_t index = 0; index < linkCount; ++index) {
    program.store(program.addressOf(slots[index]), links[index]);
    if (index + 1 < linkCount)
      program.store(program.addressOf(links[index + 1]), links[index]);
  }
  return slots;
}

} // namespace slotbench::gen
