// Converts the types of random programs to and from i32. The conversions only
// move bits, so that no rounding can hide a wrong result.

#include "generators/random/Scalars.h"

namespace slotbench::gen {

constexpr Type kFourBytes = "vector<4xi8>", kSixteenBytes = "i128";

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
  unsigned lanes = 1, bits = 0;
  if (type.consume_front("vector<") && !type.consumeInteger(10, lanes))
    type = type.drop_front().drop_back();
  return type.drop_front().getAsInteger(10, bits) ? 0 : lanes * (bits / 8);
}

/// Returns the integer type as wide as `type`, which has 4, 8 or 16 bytes.
static Type integerFor(Type type) {
  return sizeOf(type) == 4 ? i32 : sizeOf(type) == 8 ? i64 : kSixteenBytes;
}

static Value reinterpret(Program &program, Value value, Type type) {
  return value.type == type ? value : program.cast(ops::bitcast, value, type);
}

Value toWord(Program &program, Value value) {
  if (value.type == indexType)
    return program.cast(ops::indexCast, value, i32);
  if (isPointer(value.type))
    value = program.cast({"llvm.ptrtoint"}, value, i64);
  if (sizeOf(value.type) < 4)
    return program.cast(ops::extend, value, i32);
  Value bits = reinterpret(program, value, integerFor(value.type));
  // The high half is multiplied, so that swapped halves give another word.
  while (bits.type != i32) {
    Value amount = program.constant(4 * sizeOf(bits.type), bits.type);
    Value high = program.binary(ops::shiftRight, bits, amount);
    high = program.binary(ops::mul, high, program.constant(3, bits.type));
    bits = program.cast(ops::truncate, program.binary(ops::bitXor, bits, high),
                        bits.type == i64 ? i32 : i64);
  }
  return bits;
}

Value fromWord(Program &program, Value word, Type type) {
  if (type == indexType)
    return program.cast(ops::indexCast, word, indexType);
  if (isPointer(type))
    return program.cast({"llvm.inttoptr"}, fromWord(program, word, i64), type);
  if (sizeOf(type) < 4)
    return program.cast(ops::truncate, word, type);
  Value bits = word;
  if (sizeOf(type) > 4) {
    bits = program.cast(ops::extend, word, integerFor(type));
    Value factor = program.constant(0x2545F4914F6CDD1D, bits.type);
    bits = program.binary(ops::mul, bits, factor);
    if (bits.type == kSixteenBytes)
      bits = program.binary(ops::mul, bits, factor);
  }
  return reinterpret(program, bits, type);
}

} // namespace slotbench::gen
