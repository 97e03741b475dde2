// The interpreter's memory: allocations of bytes, any of which may be poison.

#ifndef SLOTBENCH_CHECK_INTERPRETER_MEMORY_H
#define SLOTBENCH_CHECK_INTERPRETER_MEMORY_H

#include "bench/check/interpreter/Lanes.h"

#include "llvm/Support/Alignment.h"

#include <optional>
#include <vector>

namespace slotbench::interpreter {

/// Makes the choices that LLVM leaves open: addresses, and the bits of `undef`,
/// of unwritten memory and of frozen poison.
struct Choices {
  uint64_t seed = 0;
  /// Whether `undef`, unwritten memory and frozen poison all become poison. A
  /// result that is then not poison does not depend on their bits.
  bool undefIsPoison = false;
};

class Memory {
public:
  /// Every address is below this.
  static constexpr uint64_t kCapacity = 1 << 24;

  Memory(const llvm::DataLayout &layout, Choices choices)
      : layout(layout), choices(choices), noise(choices.seed) {}

  void clear();
  /// Returns an `undef` scalar: arbitrary bits or poison, as `choices` says.
  Lane makeUndef(unsigned width);

  /// Allocates `undef` bytes, and returns their address, or nothing if memory
  /// is full. The address has `alignment` and no more, so that an access which
  /// claims more is caught. Unless it is `pinned`, the address depends on the
  /// seed.
  std::optional<uint64_t> allocate(uint64_t size, llvm::Align alignment,
                                   bool pinned = false);
  /// Begins or ends the lifetime of the allocation at `address`, which loses
  /// its contents.
  void setAlive(uint64_t address, bool isAlive);

  /// Returns why an access is undefined behaviour, or null if it is not. Call
  /// it before `load`, `store`, `copy` and `fill`. Reading an allocation whose
  /// lifetime has ended is allowed, and gives poison.
  const char *checkAccess(uint64_t address, uint64_t size,
                          llvm::Align alignment, bool writes) const;
  /// Whether pointer arithmetic from `from` to `to` gives poison: it enters
  /// another allocation, or leaves its own although it is `inBounds`.
  bool isOutOfBounds(uint64_t from, uint64_t to, bool inBounds) const;

  void load(uint64_t address, llvm::Type *type, Lanes &lanes) const;
  /// Stores a value. The padding of an aggregate becomes `undef`.
  void store(uint64_t address, llvm::Type *type, llvm::ArrayRef<Lane> lanes);
  void copy(uint64_t target, uint64_t source, uint64_t size);
  void fill(uint64_t target, const Lane &byte, uint64_t size);

private:
  struct Allocation {
    uint64_t address, size;
    bool isAlive;
  };
  struct Byte {
    uint8_t value = 0;
    bool isPoison = false;
  };
  static constexpr uint32_t kNoOwner = UINT32_MAX;

  uint32_t getOwner(uint64_t address) const {
    return address < owners.size() ? owners[address] : kNoOwner;
  }
  void fillWithUndef(uint64_t address, uint64_t size);
  Lane loadLane(uint64_t address, unsigned width) const;
  void storeLane(uint64_t address, const Lane &lane);

  const llvm::DataLayout &layout;
  Choices choices;
  uint64_t noise;
  std::vector<Allocation> allocations;
  /// For each address, its byte and the index of its allocation. An allocation
  /// also owns the address that is one past its end.
  std::vector<Byte> bytes;
  std::vector<uint32_t> owners;
};

} // namespace slotbench::interpreter

#endif // SLOTBENCH_CHECK_INTERPRETER_MEMORY_H
