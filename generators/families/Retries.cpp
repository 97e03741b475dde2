// One slot with many loads has its address stored in every link of a chain of
// pointer slots, which become promotable one at a time. A promoter that retries
// the slot with the loads after promoting each link walks all those loads each
// time.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  Slot waiting = program.allocate(i32);
  std::vector<Slot> links =
      program.allocateAll(std::vector<Type>(program.size() - 1, pointerType));
  for (auto [link, next] : llvm::zip(links, llvm::drop_begin(links)))
    program.store(program.addressOf(next), link);
  for (Slot link : llvm::reverse(links))
    program.store(program.addressOf(waiting), link);
  program.assign(waiting, program.freshValue());
  program.endFunction(program.checksum(std::vector(links.size(), waiting)));
}

Family retries() {
  return {.name = "retries",
          .summary = "a slot with many loads waits on every link of a chain",
          .hasMemRefForm = false,
          .minSlots = 2,
          .emit = emit};
}

} // namespace slotbench::gen
