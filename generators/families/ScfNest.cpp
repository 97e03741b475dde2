// A sequence of nests of `scf.for`, `scf.if` and `scf.while`. A slot is written
// at one level and read at the function's end, so it becomes a result of every
// op around its write.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kDepthParameter{.name = "depth",
                                    .help = "region ops in each nest",
                                    .defaultValue = 3,
                                    .min = 1,
                                    .max = kMaxRegionDepth};
constexpr Parameter kWidthParameter{.name = "width",
                                    .help = "slots written at each level",
                                    .defaultValue = 2,
                                    .min = 1};

static void emitLevel(Program &program, llvm::ArrayRef<Slots> levels,
                      size_t level, size_t rotation, Slots sources) {
  constexpr RegionKind kinds[] = {RegionKind::For, RegionKind::If,
                                  RegionKind::While};
  if (level == levels.size())
    return;
  // The inner loops run one iteration, or running the program would take
  // exponential time.
  Value trips = level < 3 ? program.trips : program.one;
  emitNested(program, kinds[(level + rotation) % std::size(kinds)],
             program.random.pick(sources), trips, [&] {
               program.update(levels[level], sources);
               emitLevel(program, levels, level + 1, rotation, sources);
             });
}

static void emit(Program &program) {
  uint64_t width = program.get(kWidthParameter);
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size());
  size_t rotation = 0;
  for (Slots nest : groupsOf(slots, program.get(kDepthParameter) * width))
    emitLevel(program, groupsOf(nest, width), 0, rotation++, slots);
  program.endFunction(program.checksum(slots));
}

Family scfNest() {
  return {.name = "scf-nest",
          .summary = "a long run of nests of for, if and while",
          .controlFlow = ControlFlow::SCF,
          .parameters = {kDepthParameter, kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
