// Conversions only move bits, so that no rounding can blur a result.

#include "generators/random/Scalars.h"

namespace slotbench::gen {

constexpr Type kFourBytes = "vector<4xi8>";

Type pickScalarType(Program &program) {
  const Type types[] = {i32,
                        i32,
                        i32,
                        i32,
                        i32,
                        i1,
                        i8,
                        i16,
                        i64,
                        i64,
                        f32,
                        f64,
                        program.isLLVM() ? kFourBytes : indexType};
  return program.random.pick(types);
}

Type pickTypeWithin(Program &program, unsigned size) {
  llvm::SmallVector<Type> types;
  for (Type type : {i8, i16, i32, f32, kFourBytes, i64, f64})
    if (sizeOf(type) <= size)
      types.push_back(type);
  return program.random.pick(types);
}

unsigned sizeOf(Type type) {
  if (type == i64 || type == f64)
    return 8;
  if (type == i32 || type == f32 || type == kFourBytes)
    return 4;
  if (type == i16)
    return 2;
  return type == i8 ? 1 : 0;
}

Value toWord(Program &program, Value value) {
  if (value.type == i32)
    return value;
  if (value.type == indexType)
    return program.cast(ops::indexCast, value, i32);
  if (sizeOf(value.type) < 4)
    return program.cast(ops::extend, value, i32);
  if (sizeOf(value.type) == 4)
    return program.cast(ops::bitcast, value, i32);
  Value bits =
      value.type == i64 ? value : program.cast(ops::bitcast, value, i64);
  Value high = program.binary(ops::shiftRight, bits, program.constant(32, i64));
  return program.cast(ops::truncate, program.binary(ops::bitXor, bits, high),
                      i32);
}

Value fromWord(Program &program, Value word, Type type) {
  if (type == i32)
    return word;
  if (type == indexType)
    return program.cast(ops::indexCast, word, indexType);
  if (sizeOf(type) < 4)
    return program.cast(ops::truncate, word, type);
  if (sizeOf(type) == 4)
    return program.cast(ops::bitcast, word, type);
  Value wide = program.cast(ops::extend, word, i64);
  Value bits =
      program.binary(ops::mul, wide, program.constant(0x2545F4914F6CDD1D, i64));
  return type == i64 ? bits : program.cast(ops::bitcast, bits, type);
}

} // namespace slotbench::gen
