// The generator `motif`: writes many copies of a motif, which is a small
// pattern of blocks and accesses (see Motif.h), as one function. Ints and
// structs start as zero, so the program can be run unless the motif computes an
// address from what it loads.

#include "generators/emit/Intrinsics.h"
#include "generators/emit/Structs.h"
#include "generators/motif/Mutation.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace slotbench::gen {
namespace {

using Access = Motif::Access;
using Copy = Motif::Copy;
using Layout = Motif::Layout;
using Operand = Motif::Operand;
using Place = Motif::Place;
using VariableType = Motif::VariableType;

class MotifWriter {
public:
  explicit MotifWriter(Program &program)
      : program(program), count(program.size()), motif(motifCodeOf(program)) {}

  void write();

private:
  /// The index of the copy that `copy` names, as seen from copy `index`. It may
  /// be -1 or `count`.
  int64_t resolve(Copy copy, int64_t index) const;
  /// The copies whose accesses and jumps a block holds: all, if it is shared.
  auto copiesIn(Place place, int64_t index) const {
    return place < Motif::kMaxRoles ? seq(index, index + 1) : seq(count);
  }
  /// Returns the block `place` of copy `index`. An index of -1 gives the shared
  /// block `kBottom`, and one of `count` gives `kTop`.
  Block blockOf(Place place, int64_t index = 0) const;
  /// The successor that the layout gives to a block.
  Block successorOf(Place place, int64_t index) const;

  void allocate(unsigned variable);
  /// Computes the address of `operand`. What a pointer points to is accessed as
  /// `pointee`.
  Slot writeAddress(const Operand &operand, int64_t index, Type pointee);
  void writeAccess(const Access &access, int64_t index);
  /// Writes the accesses of the block `place`, inside the region ops and
  /// branches that `motif.wrappers` has for it from index `firstWrapper` on.
  void writePlace(Place place, int64_t index = 0, size_t firstWrapper = 0);
  void writeBlock(Place place, int64_t index = 0);
  void writeBlocks();
  /// Writes the copies from `index` up to `end`, each inside the one before.
  void writeRegionNest(int64_t index, int64_t end);

  Program &program;
  int64_t count;
  Motif motif;
  /// For each variable that is used, its slot in each copy.
  std::vector<Slot> slots[Motif::kVariables];
  /// The shared blocks, those of the copies, and the block that returns.
  std::vector<Edge> blocks;
  /// A condition that is always true at run time, and one that is always false.
  /// Neither is a constant.
  Value always, never;
};

int64_t MotifWriter::resolve(Copy copy, int64_t index) const {
  const int64_t copies[] = {index, index + 1,         index - 1,
                            0,     count - 1 - index, index / 2};
  return copies[size_t(copy)];
}

Block MotifWriter::blockOf(Place place, int64_t index) const {
  if (place < Motif::kMaxRoles && (index < 0 || index >= count))
    place = index < 0 ? Motif::kBottom : Motif::kTop;
  if (place >= Motif::kMaxRoles)
    return blocks[place - Motif::kMaxRoles].target;
  return blocks[Motif::kSharedPlaces + index * motif.roleCount + place].target;
}

Block MotifWriter::successorOf(Place place, int64_t index) const {
  if (place == Motif::kEntry)
    return blockOf(0, 0);
  if (place == Motif::kTop && motif.layout == Layout::Nest)
    return blockOf(1, count - 1);
  if (place == Motif::kExit)
    return blocks.back().target;
  if (place >= Motif::kMaxRoles)
    return blockOf(Motif::kExit);
  if (motif.layout == Layout::Sequence)
    return place + 1 < motif.roleCount ? blockOf(place + 1, index)
                                       : blockOf(0, index + 1);
  bool runsDown =
      motif.layout == Layout::Nest ? place == 1 : motif.runsDown[place];
  return blockOf(place, runsDown ? index - 1 : index + 1);
}

void MotifWriter::allocate(unsigned variable) {
  constexpr Type types[] = {i32, pointerType, kStructType};
  Type type = types[size_t(motif.types[variable])];
  while (std::ssize(slots[variable]) < count) {
    Slot slot = slots[variable].emplace_back(program.allocate(type));
    if (type == kStructType)
      emitMemset(program, slot, program.constant(0, i8), kStructSize);
    else if (type == i32)
      program.store(program.zero, slot);
  }
}

Slot MotifWriter::writeAddress(const Operand &operand, int64_t index,
                               Type pointee) {
  Slot slot = slots[operand.variable][resolve(operand.copy, index)];
  Slot own = slots[operand.variable][index];
  if (operand.addressing == Operand::Indirect)
    return {program.load(slot).id, pointee};
  if (operand.addressing == Operand::Selected)
    slot.id =
        program.select(always, program.addressOf(slot), program.addressOf(own))
            .id;
  if (operand.addressing == Operand::Indexed)
    slot.id = program
                  .op(pointerType, "llvm.getelementptr ", slot, '[',
                      program.load(own.as(i32)),
                      "] : (!llvm.ptr, i32) -> !llvm.ptr, i8")
                  .id;
  return slot;
}

void MotifWriter::writeAccess(const Access &access, int64_t index) {
  auto exists = [&](const Operand &operand) {
    int64_t copy = resolve(operand.copy, index);
    return copy >= 0 && copy < count;
  };
  if (!exists(access.target) || (access.hasSource() && !exists(access.source)))
    return;
  // What a pointer points to has the type of the other side of an assignment.
  // If both sides are reached through pointers, a pointer is assigned.
  auto holdsInts = [&](const Operand &operand) {
    return motif.typeOf(operand).value_or(VariableType::Pointer) !=
           VariableType::Pointer;
  };
  Type pointee = access.kind != Access::Assign || holdsInts(access.target) ||
                         holdsInts(access.source)
                     ? i32
                     : pointerType;
  auto scalarOf = [&](Slot slot) {
    return slot.type == kStructType ? emitMember(program, slot, access.field)
                                    : slot;
  };
  Slot target = scalarOf(writeAddress(access.target, index, pointee));
  Slot source =
      access.hasSource() ? writeAddress(access.source, index, pointee) : Slot();
  switch (access.kind) {
  case Access::Load:
    if (Value value = program.load(target); value.type == i32)
      program.call("use", value);
    return;
  case Access::Store:
    return program.store(program.constant(0), target);
  case Access::StoreAddress:
    return program.store(program.addressOf(source), target);
  case Access::Assign:
    return program.store(program.load(scalarOf(source)), target);
  case Access::CopyBytes:
    return emitCopy(program, "memmove", target, source,
                    kStructSize / kStructFields *
                        (kStructFields - access.field));
  }
}

void MotifWriter::writePlace(Place place, int64_t index, size_t firstWrapper) {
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
  for (int64_t copy : copiesIn(place, index))
    for (const Access &access : motif.accesses)
      if (access.place == place)
        writeAccess(access, copy);
}

void MotifWriter::writeBlock(Place place, int64_t index) {
  program.beginBlock(blockOf(place, index));
  writePlace(place, index);
  std::vector<Edge> targets, later = {successorOf(place, index)};
  for (int64_t copy : copiesIn(place, index))
    for (const Motif::Jump &jump : motif.jumps)
      if (jump.from == place)
        (jump.comesFirst ? targets : later)
            .emplace_back(blockOf(jump.to, resolve(jump.copy, copy)));
  int64_t taken = std::ssize(targets);
  append_range(targets, later);
  if (targets.size() == 1)
    program.branch(targets[0]);
  else if (targets.size() == 2)
    program.branch(taken == 0 ? always : never, targets[0], targets[1]);
  else // A switch's first successor is its default, which -1 selects.
    program.switchOn(program.constant(taken - 1), targets[0],
                     ArrayRef(targets).drop_front());
}

void MotifWriter::writeBlocks() {
  blocks =
      program.newBlocks(Motif::kSharedPlaces + count * motif.roleCount + 1);
  program.branch(blockOf(Motif::kEntry));
  writeBlock(Motif::kEntry);
  for (int64_t index = 0; index < count; ++index)
    for (Place role = 0; role < motif.roleCount; ++role)
      writeBlock(role, index);
  for (Place place : {Motif::kTop, Motif::kBottom, Motif::kExit})
    writeBlock(place);
  program.beginBlock(blocks.back().target);
}

void MotifWriter::writeRegionNest(int64_t index, int64_t end) {
  if (index == end)
    return end == count ? writePlace(Motif::kTop) : void();
  writePlace(0, index);
  emitPlainRegionOp(program, motif.nestKind,
                    motif.nestKind == RegionKind::If ? always : program.one,
                    [&] { writeRegionNest(index + 1, end); });
  writePlace(1, index);
}

void MotifWriter::write() {
  for (const std::string &line : describe(motif))
    program.line("// ", line);
  program.returnValue(program.openFunction("use", i32).front());
  program.closeRegion();

  program.beginFunction();
  always = program.compare("ne", program.trips, program.zero);
  never = program.compare("eq", program.trips, program.zero);
  for (const Access &access : motif.accesses) {
    allocate(access.target.variable);
    if (access.hasSource())
      allocate(access.source.variable);
  }
  if (motif.layout == Layout::RegionNest) {
    // A nest takes only half of the limit on depth, since `motif.wrappers` may
    // put further region ops inside it.
    constexpr int64_t depth = kMaxRegionDepth / 2;
    writePlace(Motif::kEntry);
    for (int64_t first = 0; first < count; first += depth)
      writeRegionNest(first, std::min(first + depth, count));
    writePlace(Motif::kBottom);
    writePlace(Motif::kExit);
  } else {
    writeBlocks();
  }
  program.endFunction(program.input);
}

} // namespace

Family motifs() {
  return {.name = kMotifFamily,
          .summary = "a random motif repeated, for `slotbench search`",
          .controlFlow = ControlFlow::SCF,
          .hasMemRefForm = false,
          .sizeUnit = "copies",
          .parameters = motifParameters(),
          .emit = [](Program &program) { MotifWriter(program).write(); }};
}

} // namespace slotbench::gen
