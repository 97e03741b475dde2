// Conversions only move bits, so that no rounding can blur a result.

#include "generators/random/Scalars.h"

namespace slotbench::gen {

constexpr Type FourBytes = "vector<4xi8>";

Type pickScalarType(Program &program) {
  const Type types[] = {I32,
                        I32,
                        I32,
                        I32,
                        I32,
                        I1,
                        I8,
                        I16,
                        I64,
                        I64,
                        F32,
                        F64,
                        program.isLLVM() ? FourBytes : Index};
  return program.random.pick(types);
}

Type pickTypeWithin(Program &program, unsigned size) {
  llvm::SmallVector<Type> types;
  for (Type type : {I8, I16, I32, F32, FourBytes, I64, F64})
    if (sizeOf(type) <= size)
      types.push_back(type);
  return program.random.pick(types);
}

unsigned sizeOf(Type type) {
  if (type == I64 || type == F64)
    return 8;
  if (type == I32 || type == F32 || type == FourBytes)
    return 4;
  if (type == I16)
    return 2;
  return type == I8 ? 1 : 0;
}

Value toWord(Program &program, Value value) {
  if (value.type == I32)
    return value;
  if (value.type == Index)
    return program.cast(IndexCast, value, I32);
  if (sizeOf(value.type) < 4)
    return program.cast(Extend, value, I32);
  if (sizeOf(value.type) == 4)
    return program.cast(Bitcast, value, I32);
  Value bits = value.type == I64 ? value : program.cast(Bitcast, value, I64);
  Value high = program.binary(ShiftRight, bits, program.constant(32, I64));
  return program.cast(Truncate, program.binary(Xor, bits, high), I32);
}

Value fromWord(Program &program, Value word, Type type) {
  if (type == I32)
    return word;
  if (type == Index)
    return program.cast(IndexCast, word, Index);
  if (sizeOf(type) < 4)
    return program.cast(Truncate, word, type);
  if (sizeOf(type) == 4)
    return program.cast(Bitcast, word, type);
  Value wide = program.cast(Extend, word, I64);
  Value bits =
      program.binary(Mul, wide, program.constant(0x2545F4914F6CDD1D, I64));
  return type == I64 ? bits : program.cast(Bitcast, bits, type);
}

} // namespace slotbench::gen
