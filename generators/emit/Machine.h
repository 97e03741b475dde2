// The virtual machine in the generated programs `interpreter` and
// `computed-goto`. A handler is the code for one opcode. The machine's slots
// are a step counter, a few registers that all handlers share, and temporaries
// that each belong to one handler.

#ifndef SLOTBENCH_GENERATORS_EMIT_MACHINE_H
#define SLOTBENCH_GENERATORS_EMIT_MACHINE_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

inline constexpr Parameter kRegistersParameter{
    .name = "registers",
    .help = "slots that all handlers share, up to half of the slots",
    .defaultValue = 8,
    .min = 1};

class Machine {
public:
  static constexpr uint64_t minSlots = 3;

  /// Allocates all the program's slots, and stores an initial value in each
  /// register.
  explicit Machine(Program &program);

  Slot stepCounter() const { return slots.front(); }
  Slots registers() const { return Slots(slots).slice(1, registerCount); }
  Slots temporaries() const {
    return Slots(slots).drop_front(1 + registerCount);
  }

  /// Returns the number of instructions that the machine executes in one run.
  Value emitStepLimit();
  /// Returns the opcode of instruction number `step`. Opcodes are below
  /// `count`.
  Value emitFetch(Value step, uint64_t count);
  /// Writes a handler. It reads registers into `locals`, changes one local
  /// under a branch, and updates a register from them all. So the locals are
  /// live across a few blocks.
  void emitHandler(uint64_t opcode, Slots locals);

private:
  Program &program;
  uint64_t registerCount;
  std::vector<Slot> slots;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_MACHINE_H
