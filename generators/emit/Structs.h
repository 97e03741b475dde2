// Writes structs of four i32 fields, for the benchmarks of SROA. The structs
// need the `llvm` dialect.

#ifndef SLOTBENCH_GENERATORS_EMIT_STRUCTS_H
#define SLOTBENCH_GENERATORS_EMIT_STRUCTS_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

inline constexpr Type kStructType = "!llvm.struct<(i32, i32, i32, i32)>";
inline constexpr unsigned kStructFields = 4, kStructSize = 16;

/// Returns the address of member `index` of the aggregate `whole`. The member
/// has the type `type`.
Slot emitMember(Emitter &emitter, Slot whole, uint64_t index, Type type = i32);

/// Allocates `count` structs, in an order that the seed decides.
std::vector<Slot> allocateStructs(Program &program, size_t count);
/// Writes a new value to each field.
void initializeStruct(Program &program, Slot whole);
/// Hashes `value` into the field with the number `index` modulo
/// `kStructFields`.
void updateStruct(Program &program, Slot whole, uint64_t index, Value value);
void copyStruct(Program &program, Slot target, Slot source);
/// A hash of every field of `wholes`.
Value checksumStructs(Program &program, Slots wholes);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_STRUCTS_H
