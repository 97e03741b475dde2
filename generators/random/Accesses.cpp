// The statements of a random program that declare, load and store.

#include "generators/emit/Intrinsics.h"
#include "generators/random/RandomProgram.h"
#include "generators/random/Scalars.h"

namespace slotbench::gen {

/// Allocates the variable's slot, which is left unwritten.
void RandomProgram::declare(Variable variable, Type allocated) {
  variable.slot.id = program.allocate(allocated).id;
  variable.mayBeUnpromotable = random.oneIn(4);
  variable.hasMarkers =
      llvm::is_contained(statements, &RandomProgram::restartLifetime) &&
      random.oneIn(2);
  if (variable.hasMarkers)
    emitLifetimeStart(program, variable.slot);
  variables.push_back(variable);
}

void RandomProgram::declareScalar() {
  Type type = pickScalarType(program);
  declare({.slot = {.type = type}, .isReadLast = !random.oneIn(3)}, type);
  program.store(pickValue(type), variables.back().slot);
}

/// Declares a slot that starts unwritten, and a flag that guards its reads. In
/// `llvm`, the slot may be wider than all its accesses, and so never be wholly
/// written.
void RandomProgram::declareGuarded() {
  Type allocated = pickScalarType(program);
  Type accessed = allocated;
  if (program.isLLVM() && sizeOf(allocated) != 0 && random.oneIn(3))
    accessed = pickTypeWithin(program, sizeOf(allocated));
  Slot flag = program.allocate(i32);
  program.store(program.zero, flag);
  declare({.slot = {.type = accessed}, .flag = flag}, allocated);
}

/// Declares a slot that holds the address of a variable. That variable was
/// declared earlier, and so outlives the pointer.
void RandomProgram::declarePointer() {
  std::optional<Variable> target =
      pickVariable(Access::Write, [](const Variable &choice) {
        return !choice.flag &&
               (choice.slot.type == i32 || choice.indirections != 0);
      });
  if (!target)
    return;
  declare(
      {.slot = {.type = pointerType}, .indirections = target->indirections + 1},
      pointerType);
  program.store(program.addressOf(target->slot), variables.back().slot);
}

void RandomProgram::redirectPointer() {
  std::optional<Variable> pointer =
      pickVariable(Access::Write, [](const Variable &choice) {
        return choice.indirections == 1;
      });
  if (!pointer)
    return;
  // The new target must outlive the pointer, so it must have been declared
  // earlier and have a lower id.
  std::optional<Variable> target =
      pickVariable(Access::Read, [&](const Variable &choice) {
        return !choice.flag && choice.slot.type == i32 &&
               choice.slot.id < pointer->slot.id;
      });
  if (target)
    program.store(program.addressOf(target->slot), pointer->slot);
}

void RandomProgram::readSlot() {
  values.push_back(program.load(pickSlot(Access::Read)));
  if (!random.oneIn(4))
    observe(values.back());
}

void RandomProgram::readAndIgnore() { program.load(pickSlot(Access::Read)); }

void RandomProgram::writeSlot() {
  Slot slot = pickSlot(Access::Write);
  program.store(pickValue(slot.type), slot);
}

void RandomProgram::modifySlot() {
  Slot slot = pickSlot(Access::Write);
  Value old = toWord(program, program.load(slot));
  program.store(fromWord(program, program.mix(old, pickWord()), slot.type),
                slot);
}

void RandomProgram::storeBack() {
  Slot slot = pickSlot(Access::Write);
  Value saved = program.load(slot);
  if (canOpenScope() && random.oneIn(2))
    writeScope(saved);
  program.store(saved, slot);
}

/// Swaps the values of two slots. After promotion, a loop's back edge then
/// passes each slot's block argument to the other slot's.
void RandomProgram::swapSlots() {
  Slot first = pickSlot(Access::Write);
  std::optional<Variable> second =
      pickVariable(Access::Write, [&](const Variable &choice) {
        return !choice.flag && choice.slot.type == first.type;
      });
  if (!second)
    return;
  Value saved = program.load(first);
  program.store(program.load(second->slot), first);
  program.store(saved, second->slot);
}

void RandomProgram::accessGuarded() {
  Access access = random.oneIn(2) ? Access::Read : Access::Write;
  std::optional<Variable> variable = pickVariable(
      access, [](const Variable &choice) { return choice.flag.has_value(); });
  if (!variable)
    return declareGuarded();
  if (access == Access::Write) {
    program.store(pickValue(variable->slot.type), variable->slot);
    program.store(program.one, *variable->flag);
    return;
  }
  Value isWritten =
      program.compare("ne", program.load(*variable->flag), program.zero);
  writeIf(isWritten, [&] { observe(program.load(variable->slot)); });
}

void RandomProgram::accessAffine() {
  Slot slot = pickSlot(Access::Write);
  if (random.oneIn(2))
    program.line("affine.store ", pickValue(slot.type), ", ", slot,
                 "[] : memref<", slot.type, '>');
  else
    observeAndKeep(program.op(slot.type, "affine.load ", slot, "[] : memref<",
                              slot.type, '>'));
}

void RandomProgram::escape() {
  std::optional<Variable> variable =
      pickVariable(Access::Write, [](const Variable &choice) {
        return choice.mayBeUnpromotable && !choice.flag &&
               choice.slot.type == i32;
      });
  if (variable)
    values.push_back(emitEscape(program, variable->slot));
}

} // namespace slotbench::gen
