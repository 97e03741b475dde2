// Deep nests of region ops. Each level's slots are set just before that level's
// op and read just after it. So a slot is written inside all the outer ops, but
// none of those has to yield its value.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kDepthParameter{.name = "depth",
                                    .help = "region ops in each nest",
                                    .defaultValue = 128,
                                    .min = 1,
                                    .max = kMaxRegionDepth};
constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots of each level",
                                    .defaultValue = 4,
                                    .min = 1};

static void emitLevel(Program &program, llvm::ArrayRef<Slots> levels,
                      size_t level, Slot total) {
  if (level == levels.size())
    return;
  Slots slots = levels[level];
  for (Slot slot : slots)
    program.assign(slot, program.freshValue());
  // The inner loops run one iteration, or running the program would take
  // exponential time.
  Value trips = level < 3 ? program.trips : program.one;
  emitNested(program, kSequentialKinds[level % std::size(kSequentialKinds)],
             total, trips, [&] {
               program.update(slots, slots);
               emitLevel(program, levels, level + 1, total);
             });
  program.accumulate(total, slots);
}

static void emit(Program &program) {
  uint64_t width = program.get(kWidthParameter);
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(program.size());
  Slot total = slots.front();
  program.assign(total, program.freshValue());
  for (Slots nest : groupsOf(Slots(slots).drop_front(),
                             program.get(kDepthParameter) * width))
    emitLevel(program, groupsOf(nest, width), 0, total);
  program.endFunction(program.load(total));
}

Family scfDeep() {
  return {.name = "scf-deep",
          .summary = "region ops nested very deep",
          .controlFlow = ControlFlow::SCF,
          .minSlots = 2,
          .parameters = {kDepthParameter, kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
