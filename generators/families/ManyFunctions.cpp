// Many small functions, each an if-else in a loop. It measures a promoter's
// fixed cost for each function.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots of each function",
                                    .defaultValue = 4,
                                    .min = 1};

static void emitFunction(Program &program, const llvm::Twine &name,
                         uint64_t slotCount) {
  program.beginFunction(name);
  std::vector<Slot> slots = program.declareAll(slotCount);
  Loop loop = beginLoop(program, slots.front(), program.trips);
  emitDiamond(program, Slots(slots).drop_front(), slots);
  endLoop(program, loop);
  program.endFunction(program.checksum(slots));
}

static void emit(Program &program) {
  uint64_t width = program.get(kWidthParameter);
  uint64_t count = 0;
  for (uint64_t first = 0; first < program.size(); first += width)
    emitFunction(program, "f" + llvm::Twine(count++),
                 std::min(width, program.size() - first));

  program.beginFunction();
  std::vector<Value> results;
  results.reserve(count);
  for (uint64_t index = 0; index < count; ++index)
    results.push_back(
        program.call("f" + llvm::Twine(index), {program.trips, program.input}));
  program.endFunction(program.checksum(std::move(results)));
}

Family manyFunctions() {
  return {.name = "many-functions",
          .summary = "very many small functions",
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
