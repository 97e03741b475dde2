// The family `motif`: writes the copies of a motif as one function. Every
// variable is written on entry, so that the program can be run.

#include "generators/emit/Structs.h"
#include "generators/motif/Motif.h"

using namespace llvm;

namespace slotbench::gen {
namespace {

using Copy = Motif::Copy;
using Layout = Motif::Layout;
using Place = Motif::Place;
using Variable = Motif::Variable;

class Repeater {
public:
  explicit Repeater(Program &program)
      : program(program), count(program.size()),
        motif(drawMotif(program.seed(), program.get(kOmitParameter))) {}

  void write();

private:
  /// The number of the copy that `copy` names, which may be -1 or `count`.
  int64_t resolve(Copy copy, int64_t index) const;
  /// Past either end of the copies lies the block that they share there.
  Block blockOf(Place place, int64_t index) const;
  Block successorOf(Place role, int64_t index) const;

  void declare(Variable::Kind kind);
  void writeAccess(const Motif::Access &access, int64_t index);
  /// `index` is ignored for a shared block.
  void writePlace(Place place, int64_t index = 0, size_t firstWrapper = 0);
  void writeTerminator(Place role, int64_t index);
  void writeBlocks();
  void writeRegionNest(int64_t index, int64_t end);

  Program &program;
  int64_t count;
  Motif motif;
  std::vector<Slot> variables[Variable::Count];
  std::vector<Edge> blocks;
  Value always, never;
};

int64_t Repeater::resolve(Copy copy, int64_t index) const {
  const int64_t copies[] = {index, index + 1, index - 1, 0, count - 1 - index};
  return copies[size_t(copy)];
}

Block Repeater::blockOf(Place place, int64_t index) const {
  if (place < Motif::kMaxRoles && (index < 0 || index >= count))
    place = index < 0 ? Motif::kBottom : Motif::kTop;
  if (place >= Motif::kMaxRoles)
    return blocks[place - Motif::kTop].target;
  return blocks[3 + index * motif.roleCount + place].target;
}

Block Repeater::successorOf(Place role, int64_t index) const {
  if (motif.layout == Layout::Sequence)
    return role + 1 < motif.roleCount ? blockOf(role + 1, index)
                                      : blockOf(0, index + 1);
  bool runsDown =
      motif.layout == Layout::Nest ? role == 1 : motif.runsDown[role];
  return blockOf(role, runsDown ? index - 1 : index + 1);
}

void Repeater::declare(Variable::Kind kind) {
  std::vector<Slot> &slots = variables[kind];
  if (!slots.empty())
    return;
  Type type = kind == Variable::Struct    ? kStructType
              : kind == Variable::Pointer ? pointerType
                                          : i32;
  for (int64_t index = 0; index < count; ++index) {
    Slot slot = slots.emplace_back(program.allocate(type));
    if (kind == Variable::Struct)
      initializeStruct(program, slot);
    else if (kind != Variable::Pointer)
      program.store(program.input, slot);
  }
}

void Repeater::writeAccess(const Motif::Access &access, int64_t index) {
  int64_t to = resolve(access.target.copy, index);
  int64_t from = resolve(access.source.copy, index);
  bool hasSource = access.kind == Motif::Access::Assign ||
                   (access.kind == Motif::Access::Store &&
                    access.target.kind == Variable::Pointer);
  if (to < 0 || to >= count || (hasSource && (from < 0 || from >= count)))
    return;
  auto scalarOf = [&](Slot slot) {
    return slot.type == kStructType ? emitMember(program, slot, access.field)
                                    : slot;
  };
  Slot target = variables[access.target.kind][to];
  if (access.kind == Motif::Access::Load) {
    Value value = program.load(scalarOf(target));
    if (value.type == i32)
      program.call("use", value);
    return;
  }
  Slot source = hasSource ? variables[access.source.kind][from] : Slot();
  if (target.type == pointerType)
    return program.store(program.addressOf(source), target);
  if (target.type == kStructType && source.type == kStructType)
    return copyStruct(program, target, source);
  Value value = hasSource && source.type != pointerType
                    ? program.load(scalarOf(source))
                    : program.trips;
  program.store(value, scalarOf(target));
}

void Repeater::writePlace(Place place, int64_t index, size_t firstWrapper) {
  for (size_t next = firstWrapper; next < motif.wrappers.size(); ++next) {
    const Motif::Wrapper &wrapper = motif.wrappers[next];
    if (wrapper.place != place)
      continue;
    auto body = [&] { writePlace(place, index, next + 1); };
    if (!wrapper.region && program.canAddBlocks())
      return emitBranch(program, always, body);
    RegionKind kind = wrapper.region.value_or(RegionKind::If);
    return emitPlainRegionOp(
        program, kind, kind == RegionKind::If ? always : program.one, body);
  }
  bool isShared = place >= Motif::kMaxRoles;
  for (int64_t copy = isShared ? 0 : index;
       copy < (isShared ? count : index + 1); ++copy)
    for (const Motif::Access &access : motif.accesses)
      if (access.place == place)
        writeAccess(access, copy);
}

void Repeater::writeTerminator(Place role, int64_t index) {
  std::vector<Edge> targets = {successorOf(role, index)};
  size_t taken = 0;
  for (const Motif::Jump &jump : motif.jumps) {
    if (jump.from != role)
      continue;
    targets.insert(jump.comesFirst ? targets.begin() : targets.end(),
                   blockOf(jump.to, resolve(jump.copy, index)));
    taken += jump.comesFirst;
  }
  if (targets.size() == 1)
    program.branch(targets[0]);
  else if (targets.size() == 2)
    program.branch(taken == 0 ? always : never, targets[0], targets[1]);
  else // A switch's first successor is its default, which -1 takes.
    program.switchOn(program.constant(int64_t(taken) - 1), targets[0],
                     ArrayRef(targets).drop_front());
}

void Repeater::writeBlocks() {
  blocks = program.newBlocks(3 + count * motif.roleCount);
  program.branch(blockOf(0, 0));
  for (int64_t index = 0; index < count; ++index)
    for (Place role = 0; role < motif.roleCount; ++role) {
      program.beginBlock(blockOf(role, index));
      writePlace(role, index);
      writeTerminator(role, index);
    }
  for (Place end : {Motif::kTop, Motif::kBottom}) {
    program.beginBlock(blockOf(end, 0));
    writePlace(end);
    bool turnsBack = end == Motif::kTop && motif.layout == Layout::Nest;
    program.branch(blockOf(turnsBack ? 1 : Motif::kExit, count - 1));
  }
  program.beginBlock(blockOf(Motif::kExit, 0));
}

void Repeater::writeRegionNest(int64_t index, int64_t end) {
  if (index == end)
    return end == count ? writePlace(Motif::kTop) : void();
  writePlace(0, index);
  emitPlainRegionOp(program, motif.nestKind,
                    motif.nestKind == RegionKind::If ? always : program.one,
                    [&] { writeRegionNest(index + 1, end); });
  writePlace(1, index);
}

void Repeater::write() {
  for (const std::string &line : describe(motif))
    program.line("// ", line);
  program.returnValue(program.openFunction("use", i32).front());
  program.closeRegion();

  program.beginFunction();
  always = program.compare("ne", program.trips, program.zero);
  never = program.compare("eq", program.trips, program.zero);
  for (const Motif::Access &access : motif.accesses) {
    declare(access.target.kind);
    declare(access.source.kind);
  }
  if (motif.layout == Layout::RegionNest) {
    // Half of the limit, which leaves room for the wrappers.
    constexpr int64_t depth = kMaxRegionDepth / 2;
    for (int64_t first = 0; first < count; first += depth)
      writeRegionNest(first, std::min(first + depth, count));
    writePlace(Motif::kBottom);
  } else {
    writeBlocks();
  }
  writePlace(Motif::kExit);
  program.endFunction(program.input);
}

} // namespace

Family motifs() {
  return {.name = kMotifFamily,
          .summary = "a random motif repeated, for `slotbench search`",
          .controlFlow = ControlFlow::SCF,
          .hasMemRefForm = false,
          .sizeUnit = "copies",
          .parameters = {kOmitParameter},
          .emit = [](Program &program) { Repeater(program).write(); }};
}

} // namespace slotbench::gen
