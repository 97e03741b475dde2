// If-else statements as a compiler emits them under `-g`. Each slot has a debug
// declaration, so promotion has to leave a debug value for every definition.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots written in each diamond",
                                    .defaultValue = 4,
                                    .min = 1};

static void emit(Program &program) {
  llvm::StringRef location = defineDebugScope(program);
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  for (Slot slot : slots) {
    emitDebugDeclare(program, slot);
    program.assign(slot, program.freshValue());
  }
  program.random.shuffle(slots);
  for (Slots group : groupsOf(slots, program.get(kWidthParameter)))
    emitDiamond(program, group, slots);
  program.endFunction(program.checksum(slots), location);
}

Family debugInfo() {
  return {.name = "debug-info",
          .summary = "every slot has a debug declaration",
          .hasMemRefForm = false,
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
