// Slots that become promotable one at a time, because the address of each is
// stored in a slot that must be promoted first.

#ifndef SLOTBENCH_GENERATORS_EMIT_ROUNDS_H
#define SLOTBENCH_GENERATORS_EMIT_ROUNDS_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

/// Begins `@checksum`, and allocates the program's slots. Half of them are
/// initialised and returned, in the order in which they become promotable. The
/// other half are a chain of pointers: link `i` is first given the address of
/// slot `i`, and then that of link `i + 1`.
std::vector<Slot> beginWithChainedSlots(Program &program);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_ROUNDS_H
