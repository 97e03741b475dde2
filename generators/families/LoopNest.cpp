// Deep nests of CFG loops. Each level's slots are set just before its loop and
// read just after it. So the headers of all the outer loops are in a slot's
// iterated dominance frontier, but the slot is dead there. A promoter that
// ignores liveness adds slots times depth block arguments.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kDepthParameter{.name = "depth",
                                    .help = "loops in each nest",
                                    .defaultValue = 512,
                                    .min = 1};
constexpr Parameter kWidthParameter{.name = "width",
                                    .help =
                                        "slots of each loop, with its counter",
                                    .defaultValue = 4,
                                    .min = 1};

static void emitNest(Program &program, Slots slots, Slot total) {
  std::vector<Slots> levels = groupsOf(slots, program.get(kWidthParameter));
  std::vector<Loop> loops;
  for (Slots level : levels) {
    for (Slot slot : level.drop_front())
      program.assign(slot, program.freshValue());
    // The inner loops run one iteration, or running the program would take
    // exponential time.
    Value bound = loops.size() < 2 ? program.trips : program.one;
    loops.push_back(beginLoop(program, level.front(), bound));
    program.update(level.drop_front(), level);
  }
  for (auto [level, loop] : llvm::reverse(llvm::zip_equal(levels, loops))) {
    endLoop(program, loop);
    program.accumulate(total, level);
  }
}

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  Slot total = slots.front();
  program.assign(total, program.freshValue());
  for (Slots nest :
       groupsOf(Slots(slots).drop_front(),
                program.get(kDepthParameter) * program.get(kWidthParameter)))
    emitNest(program, nest, total);
  program.endFunction(program.load(total));
}

Family loopNest() {
  return {.name = "loop-nest",
          .summary = "CFG loops nested hundreds deep",
          .parameters = {kDepthParameter, kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
