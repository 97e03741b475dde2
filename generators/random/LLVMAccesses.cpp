// The statements of a random program that only the `llvm` dialect has.

#include "generators/emit/Intrinsics.h"
#include "generators/random/RandomProgram.h"
#include "generators/random/Scalars.h"

namespace slotbench::gen {

std::optional<RandomProgram::Variable> RandomProgram::pickBytes(Access access) {
  return pickVariable(access, [](const Variable &choice) {
    return !choice.flag && sizeOf(choice.slot.type) != 0;
  });
}

/// Loads from `slot`, stores to it, or both.
void RandomProgram::accessAtRandom(Slot slot) {
  uint64_t choice = random.below(3);
  if (choice != 0)
    program.store(pickValue(slot.type), slot);
  if (choice != 1)
    observeAndKeep(program.load(slot));
}

void RandomProgram::accessPart() {
  if (std::optional<Variable> variable = pickBytes(Access::Write))
    accessAtRandom(variable->slot.as(
        pickTypeWithin(program, sizeOf(variable->slot.type))));
}

void RandomProgram::accessThroughView() {
  std::optional<Variable> variable = pickBytes(Access::Write);
  if (!variable)
    return;
  Slot slot = variable->slot;
  if (variable->mayBeUnpromotable)
    accessAtRandom(
        emitView(program, slot, random.below(sizeOf(slot.type)), i8));
  else if (random.oneIn(2))
    accessAtRandom(emitView(program, slot, 0, slot.type));
  else
    program.cast(ops::bitcast, program.addressOf(slot), pointerType);
}

void RandomProgram::accessVolatile() {
  std::optional<Variable> variable = pickBytes(Access::Read);
  if (variable && variable->mayBeUnpromotable)
    observe(program.op(variable->slot.type, "llvm.load volatile ",
                       variable->slot, " : !llvm.ptr -> ",
                       variable->slot.type));
}

void RandomProgram::setMemory() {
  std::optional<Variable> variable = pickBytes(Access::Write);
  if (!variable)
    return;
  Slot slot = variable->slot;
  unsigned size = sizeOf(slot.type);
  if (variable->mayBeUnpromotable && random.oneIn(2))
    size = random.below(size + 1);
  if (variable->mayBeUnpromotable && random.oneIn(2))
    slot = emitView(program, slot, 0, slot.type);
  Value byte = random.oneIn(2)
                   ? pickValue(i8)
                   : program.constant(static_cast<int8_t>(random.word()), i8);
  emitMemset(program, slot, byte, size);
}

void RandomProgram::copyMemory() {
  std::optional<Variable> target = pickBytes(Access::Write);
  if (!target)
    return;
  unsigned size = sizeOf(target->slot.type);
  std::optional<Variable> source =
      pickVariable(Access::Read, [&](const Variable &choice) {
        unsigned sourceSize = sizeOf(choice.slot.type);
        return !choice.flag && sourceSize != 0 &&
               (sourceSize == size || target->mayBeUnpromotable);
      });
  if (!source)
    return;
  bool mayOverlap = source->slot.id == target->slot.id || random.oneIn(3);
  emitCopy(program, mayOverlap ? "memmove" : "memcpy", target->slot,
           source->slot, std::min(size, sizeOf(source->slot.type)));
}

void RandomProgram::restartLifetime() {
  std::optional<Variable> variable =
      pickVariable(Access::Write, [](const Variable &choice) {
        return choice.hasMarkers && choice.indirections == 0;
      });
  if (!variable)
    return;
  emitLifetimeEnd(program, variable->slot);
  emitLifetimeStart(program, variable->slot);
  if (variable->flag)
    program.store(program.zero, *variable->flag);
  else
    program.store(pickValue(variable->slot.type), variable->slot);
}

void RandomProgram::declareToDebugger() {
  if (!hasDebugScope())
    return;
  if (std::optional<Variable> variable =
          pickVariable(Access::Read, [](const Variable &) { return true; }))
    emitDebugDeclare(program, variable->slot);
}

} // namespace slotbench::gen
