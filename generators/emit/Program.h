// `Program` is the interface through which a family, the generator of one
// pattern of IR, writes that IR. It offers common statements, seeded random
// choices, and the values of the parameters.
//
// The seed may change which slot an op accesses, but never how many ops there
// are of each kind. So a family may shuffle a fixed list, but must not draw a
// count at random.

#ifndef SLOTBENCH_GENERATORS_EMIT_PROGRAM_H
#define SLOTBENCH_GENERATORS_EMIT_PROGRAM_H

#include "generators/emit/Emitter.h"
#include "generators/emit/Random.h"

namespace slotbench::gen {

/// The parameters that every family in Families.def has.
inline constexpr Parameter kBlocksParameter{
    .name = "blocks", .help = "extra blocks, spread evenly over the program"};
inline constexpr Parameter kOpsParameter{
    .name = "ops", .help = "extra ops that touch no slot, spread evenly"};
inline constexpr Parameter kShuffleParameter{
    .name = "shuffle",
    .help = "if not 0, a seed for the order of blocks and of successors"};

uint64_t valueOf(const Parameter &parameter, const Settings &settings);

using Slots = llvm::ArrayRef<Slot>;

/// Cuts `slots` into runs of `width`. The last may be shorter.
std::vector<Slots> groupsOf(Slots slots, size_t width);

/// Returns true for `percentage` percent of all indices, evenly spaced.
inline bool isInShare(uint64_t index, uint64_t percentage) {
  return (index + 1) * percentage / 100 != index * percentage / 100;
}

class Program : public Emitter {
public:
  /// Writes the functions of `family`, and `@main`. `spec` must be valid.
  static void write(const Family &family, const ProgramSpec &spec,
                    llvm::raw_ostream &out);

  uint64_t size() const { return slotCount; }
  uint64_t seed() const { return firstSeed; }
  uint64_t get(const Parameter &parameter) const {
    return valueOf(parameter, settings);
  }

  /// Puts all that follows in a module with these attributes.
  void beginModule(llvm::StringRef attributes);
  /// Begins a function of two i32 arguments, and defines `zero`, `one`, `input`
  /// and `trips` in it.
  void beginFunction(const llvm::Twine &name = kChecksumFunction);
  /// Ends the function with a return of `result`. `location` is the text of the
  /// function's location.
  void endFunction(Value result, llvm::StringRef location = "");

  /// Allocates a slot of each type, in an order that the seed decides.
  std::vector<Slot> allocateAll(llvm::ArrayRef<Type> types);
  std::vector<Slot> allocateAll(size_t count);
  /// Allocates `count` i32 slots, writes a value to each, and shuffles them.
  std::vector<Slot> declareAll(size_t count);

  /// A new value that depends on the function's arguments.
  Value freshValue();
  /// Hashes two values. The hash is one-to-one in each operand, so that a wrong
  /// value always changes the checksum.
  Value mix(Value left, Value right);
  /// Mixes into `value` the result of `count` ops, none of which reads a slot.
  Value addUnrelatedWork(Value value, uint64_t count);
  /// Loads `slot`, and returns a condition that holds for about half of all
  /// values.
  Value test(Slot slot);
  /// Hashes `values` as a balanced tree. A chain would give every load a long
  /// chain of users, which only the family `use-chain` is meant to test.
  Value checksum(std::vector<Value> values);
  Value checksum(Slots slots);

  /// Stores `value` to `target`, and adds this assignment's share of the extra
  /// blocks and ops that `--set blocks` and `--set ops` ask for.
  void assign(Slot target, Value value);
  /// Hashes a randomly chosen one of `sources` into each of `targets`.
  void update(Slots targets, Slots sources);
  /// Mixes all of `sources` into `total`.
  void accumulate(Slot total, Slots sources);

  Random random;
  Value zero, one;
  /// A hash of the function's arguments.
  Value input;
  /// A trip count from 1 to 4, which the first argument decides.
  Value trips;

private:
  Program(const Family &family, const ProgramSpec &spec, llvm::raw_ostream &out,
          Shuffler *shuffler, uint64_t totalAssignments);

  /// Returns how many of `extra` blocks or ops should have been added by now.
  uint64_t dueOf(uint64_t extra) const;
  void addDueBlocks();

  const Settings &settings;
  uint64_t slotCount, firstSeed;
  Value multiplier;
  bool isInModule = false;

  uint64_t extraBlocks, extraOps;
  uint64_t blocksAdded = 0, opsAdded = 0;
  uint64_t assignments = 0;
  /// The number of assignments in the whole program, or zero in the dry run
  /// that counts them.
  uint64_t totalAssignments;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_PROGRAM_H
