// What a family writes with: the statements that all shapes are made of, the
// seeded choices, and the values of the parameters.
//
// A seed may change which slot plays which part, and never how many ops there
// are of each kind: families shuffle fixed pools, and do not draw their counts.

#ifndef SLOTBENCH_GENERATORS_EMIT_PROGRAM_H
#define SLOTBENCH_GENERATORS_EMIT_PROGRAM_H

#include "generators/emit/Emitter.h"
#include "generators/emit/Random.h"

namespace slotbench::gen {

/// Every family has these three.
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

/// Holds for `percentage` of all indices, evenly spaced.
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
  /// Opens a function of two i32 arguments, and defines the values below.
  void beginFunction(const llvm::Twine &name = kChecksumFunction);
  /// Returns `result`. `location` is the text of the function's location.
  void endFunction(Value result, llvm::StringRef location = "");

  /// Allocates a slot of each type, in an order that the seed decides.
  std::vector<Slot> allocateAll(llvm::ArrayRef<Type> types);
  std::vector<Slot> allocateAll(size_t count);
  /// Allocates `count` i32 slots, writes a value to each, and shuffles them.
  std::vector<Slot> declareAll(size_t count);

  /// A new value that depends on the function's arguments.
  Value freshValue();
  /// One-to-one in each operand, so that a wrong value reaches the checksum.
  Value mix(Value left, Value right);
  /// Mixes into `value` the result of `count` ops, none of which reads a slot.
  Value addUnrelatedWork(Value value, uint64_t count);
  /// A condition that holds for about half of all values.
  Value test(Slot slot);
  /// Mixes `values` as a balanced tree. A chain would give every slot a long
  /// forward slice, which is the subject of `use-chain` alone.
  Value checksum(std::vector<Value> values);
  Value checksum(Slots slots);

  /// A store, with its share of the extra blocks and ops.
  void assign(Slot target, Value value);
  /// Mixes any one of `sources` into each of `targets`.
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

  /// How much of `extra` is due by the current assignment.
  uint64_t dueOf(uint64_t extra) const;
  void addDueBlocks();

  const Settings &settings;
  uint64_t slotCount, firstSeed;
  Value multiplier;
  bool isInModule = false;

  uint64_t extraBlocks, extraOps;
  uint64_t blocksAdded = 0, opsAdded = 0;
  uint64_t assignments = 0;
  /// Zero while they are still being counted.
  uint64_t totalAssignments;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_PROGRAM_H
