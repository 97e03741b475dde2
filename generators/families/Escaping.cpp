// If-else statements in which the addresses of some slots are passed to a
// function, so that those slots cannot be promoted. This measures the cost of
// finding that a slot cannot be promoted, and of trying that slot again.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kShareParameter{.name = "share",
                                    .help = "percentage of slots that escape",
                                    .defaultValue = 50,
                                    .max = 100};

static void emit(Program &program) {
  defineEscape(program);
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  uint64_t share = program.get(kShareParameter);
  for (auto [index, slot] : llvm::enumerate(slots)) {
    emitDiamond(program, slot, slots);
    if (isInShare(index, share))
      emitEscape(program, slot);
  }
  program.endFunction(program.checksum(slots));
}

Family escaping() {
  return {.name = "escaping",
          .summary = "a share of slots that cannot be promoted",
          .parameters = {kShareParameter},
          .emit = emit};
}

} // namespace slotbench::gen
