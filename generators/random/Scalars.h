// The types of a random program's slots, and conversions to and from i32.

#ifndef SLOTBENCH_GENERATORS_RANDOM_SCALARS_H
#define SLOTBENCH_GENERATORS_RANDOM_SCALARS_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

/// Any type that the dialect has; i32 most often.
Type pickScalarType(Program &program);

/// Any type that fills whole bytes, and at most `size` of them. `llvm` only.
Type pickTypeWithin(Program &program, unsigned size);

/// The size in bytes of a number or a vector that fills them, and otherwise 0.
unsigned sizeOf(Type type);

inline bool isPointer(Type type) { return type.starts_with(pointerType); }

/// An i32 that depends on every bit of `value`, which is no real address.
Value toWord(Program &program, Value value);

/// A value of `type`, every bit of which depends on `word`.
Value fromWord(Program &program, Value word, Type type);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_SCALARS_H
