// Locals as Rust emits them: arrays of bytes, with lifetime markers and byte
// offsets. Each is an enum of a tag and a payload, and the payload moves to the
// next local at another offset.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  constexpr unsigned payloadSize = 12;
  program.beginFunction();
  std::vector<Slot> locals(program.size());
  for (Slot &local : locals)
    local.id = program.allocateAligned("!llvm.array<24 x i8>", 8).id;
  program.random.shuffle(locals);
  auto payloadWord = [&](size_t index, unsigned word) {
    return emitView(program, locals[index], 4 + index % 3 * 4 + word % 3 * 4,
                    i32);
  };
  for (auto [index, local] : llvm::enumerate(locals)) {
    emitLifetimeStart(program, local);
    if (index == 0) {
      for (unsigned word = 0; word < 3; ++word) {
        Slot target = payloadWord(0, word);
        program.assign(target, program.freshValue());
      }
    } else {
      Slot source = payloadWord(index - 1, 0);
      emitCopy(program, "memcpy", payloadWord(index, 0), source, payloadSize);
      emitLifetimeEnd(program, locals[index - 1]);
    }
    Value tag = program.cast(ops::truncate, program.freshValue(), i8);
    program.store(tag, local.as(i8));
    Value match = program.load(local.as(i8));
    emitBranch(program, program.compare("slt", match, program.constant(0, i8)),
               [&] {
                 Slot target = payloadWord(index, index);
                 program.accumulate(target, payloadWord(index, index + 1));
               });
  }
  std::vector<Slot> words;
  words.reserve(3);
  for (unsigned word = 0; word < 3; ++word)
    words.push_back(payloadWord(locals.size() - 1, word));
  program.endFunction(program.checksum(words));
}

Family byteArrays() {
  return {.name = "byte-arrays",
          .summary = "arrays of bytes with partial copies, as Rust emits them",
          .hasMemRefForm = false,
          .sizeUnit = "arrays",
          .emit = emit};
}

} // namespace slotbench::gen
