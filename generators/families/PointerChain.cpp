// Chains of slots, each holding the address of the one before. At first only
// the last slot of a chain can be promoted, and promoting it makes the one
// before promotable.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kLengthParameter{.name = "length",
                                     .help = "slots in each chain",
                                     .defaultValue = 8,
                                     .min = 1};

/// Loads each pointer of `chain`, from the last, and returns the address of the
/// first slot.
static Slot follow(Program &program, Slots chain) {
  Slot slot = chain.back();
  for (Slot next : llvm::reverse(chain.drop_back()))
    slot = {program.load(slot).id, next.type};
  return slot;
}

static void emit(Program &program) {
  uint64_t length = program.get(kLengthParameter);
  std::vector<Type> types(program.size(), pointerType);
  for (size_t first = 0; first < types.size(); first += length)
    types[first] = i32;
  program.beginFunction();
  std::vector<Slot> slots = program.allocateAll(types);
  std::vector<Slots> chains = groupsOf(slots, length);

  std::vector<Slot> numbers;
  for (Slots chain : chains) {
    program.assign(numbers.emplace_back(chain.front()), program.freshValue());
    for (size_t link = 1; link < chain.size(); ++link)
      program.store(program.addressOf(chain[link - 1]), chain[link]);
  }
  for (Slots chain : chains)
    emitDiamond(program, follow(program, chain), numbers);
  program.endFunction(program.checksum(numbers));
}

Family pointerChain() {
  return {.name = "pointer-chain",
          .summary = "slots that hold the addresses of slots",
          .hasMemRefForm = false,
          .parameters = {kLengthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
