// The types of a random program's slots, and conversions to and from i32.

#ifndef SLOTBENCH_GENERATORS_RANDOM_SCALARS_H
#define SLOTBENCH_GENERATORS_RANDOM_SCALARS_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

/// Picks a scalar or vector type of the program's dialect, most often i32.
Type pickScalarType(Program &program);

/// Picks an `llvm` type that fills whole bytes, and at most `size` of them.
Type pickTypeWithin(Program &program, unsigned size);

/// Returns the size in bytes of a number or a vector that fills whole bytes,
/// and 0 for any other type.
unsigned sizeOf(Type type);

inline bool isPointer(Type type) { return type.starts_with(pointerType); }

/// Returns an i32 that depends on every bit of `value`. `value` must not be the
/// address of a slot, since promotion changes addresses.
Value toWord(Program &program, Value value);

/// Returns a value of `type`, every bit of which depends on `word`.
Value fromWord(Program &program, Value word, Type type);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_SCALARS_H
