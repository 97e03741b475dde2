// Writes accesses to structs. Each computes the address of its field anew, as
// the code from a front end does.

#include "generators/emit/Structs.h"
#include "generators/emit/Intrinsics.h"

namespace slotbench::gen {

Slot emitMember(Emitter &emitter, Slot whole, uint64_t index, Type type) {
  Value address =
      emitter.op(pointerType, "llvm.getelementptr ", whole, "[0, ", index,
                 "] : (!llvm.ptr) -> !llvm.ptr, ", whole.type);
  return {address.id, type};
}

std::vector<Slot> allocateStructs(Program &program, size_t count) {
  return program.allocateAll(std::vector<Type>(count, kStructType));
}

void initializeStruct(Program &program, Slot whole) {
  for (unsigned index = 0; index < kStructFields; ++index) {
    Slot field = emitMember(program, whole, index);
    program.assign(field, program.freshValue());
  }
}

void updateStruct(Program &program, Slot whole, uint64_t index, Value value) {
  Slot field = emitMember(program, whole, index % kStructFields);
  program.assign(field, program.mix(program.load(field), value));
}

void copyStruct(Program &program, Slot target, Slot source) {
  emitCopy(program, "memcpy", target, source, kStructSize);
}

Value checksumStructs(Program &program, Slots wholes) {
  std::vector<Slot> fields;
  for (Slot whole : wholes)
    for (unsigned index = 0; index < kStructFields; ++index)
      fields.push_back(emitMember(program, whole, index));
  return program.checksum(fields);
}

} // namespace slotbench::gen
