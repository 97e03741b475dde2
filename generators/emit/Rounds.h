// Slots that become promotable one at a time, each in a round of its own.

#ifndef SLOTBENCH_GENERATORS_EMIT_ROUNDS_H
#define SLOTBENCH_GENERATORS_EMIT_ROUNDS_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

/// Opens `@checksum`, and returns half of the program's slots, written, in the
/// order in which they come free. The other half are a chain of pointers: link
/// `i` has held the address of slot `i`, and holds that of link `i + 1`.
std::vector<Slot> beginWithChainedSlots(Program &program);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_ROUNDS_H
