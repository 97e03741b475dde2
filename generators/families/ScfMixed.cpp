// CFGs inside regions inside a CFG, with parallel loops. The parallel loops
// read outer slots and write only a slot of their own, so every slot can be
// promoted.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kWidthParameter{
    .name = "width",
    .help = "slots of each nest, with its counter and its private slot",
    .defaultValue = 8,
    .min = 3};

/// The type of a buffer with one result for each iteration of a parallel loop.
constexpr Type kBufferType = "memref<4xi32>";

/// Writes a nest of a branch, an `scf.for`, an `scf.execute_region`, a loop of
/// blocks and an `scf.if`.
static void emitNest(Program &program, Slots group, Slots sources) {
  Slots outer = group.drop_front().take_front(group.size() / 2);
  Slots inner = group.drop_front(1 + outer.size());
  auto cfgLoop = [&] {
    Loop loop = beginLoop(program, group.front(), program.trips);
    emitDiamond(program, outer, sources);
    emitNested(program, RegionKind::If, group.back(), program.trips,
               [&] { program.update(inner, sources); });
    endLoop(program, loop);
  };
  emitBranch(program, program.test(group.back()), [&] {
    emitNested(program, RegionKind::For, group.back(), program.trips, [&] {
      emitNested(program, RegionKind::ExecuteRegion, group.back(),
                 program.trips, cfgLoop);
    });
  });
}

static void emitParallel(Program &program, RegionKind kind, Value buffer,
                         Slot target, Slots sources) {
  auto body = [&](unsigned, Value iteration) {
    Slot own = program.allocate(i32);
    program.assign(own, program.mix(iteration, program.load(target)));
    emitNested(program, RegionKind::If, own, program.trips,
               [&] { program.update(own, sources); });
    Value index = program.cast(ops::indexCast, iteration, indexType);
    program.line("memref.store ", program.load(own), ", ", buffer, '[', index,
                 "] : ", kBufferType);
    return iteration;
  };
  emitRegionOp(program, {.kind = kind, .control = program.trips, .body = body});
  Value first = program.constant(0, indexType);
  program.assign(target, program.op(i32, "memref.load ", buffer, '[', first,
                                    "] : ", kBufferType));
}

static void emit(Program &program) {
  uint64_t width = program.get(kWidthParameter);
  uint64_t parallelLoops = program.size() / width;
  program.beginFunction();
  std::vector<Slot> slots = program.declareAll(program.size() - parallelLoops);
  Value buffer = program.op(kBufferType, "memref.alloc() : ", kBufferType);
  uint64_t index = 0;
  for (Slots group : groupsOf(slots, width - 1)) {
    emitNest(program, group, slots);
    if (index < parallelLoops)
      emitParallel(program,
                   index % 2 ? RegionKind::Forall : RegionKind::Parallel,
                   buffer, group.back(), slots);
    ++index;
  }
  program.line("memref.dealloc ", buffer, " : ", kBufferType);
  program.endFunction(program.checksum(slots));
}

Family scfMixed() {
  return {.name = "scf-mixed",
          .summary = "CFGs in regions in a CFG, with parallel loops",
          .controlFlow = ControlFlow::SCF,
          .parameters = {kWidthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
