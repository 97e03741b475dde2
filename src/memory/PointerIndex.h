// A hash table that finds an element of an array by a pointer in that element.
// The promoter `fused` looks something up for every op, and with
// `llvm::DenseMap` the lookups would be a sixth of its instructions on real
// code. This table holds only the indices of the elements, and cannot remove
// one. So it takes a quarter of the memory, and a lookup is a multiplication
// and usually a single comparison.

#ifndef SLOTBENCH_MEMORY_POINTERINDEX_H
#define SLOTBENCH_MEMORY_POINTERINDEX_H

#include "src/ssa/FlowGraph.h"

#include "llvm/ADT/bit.h"

namespace slotbench {

/// The functions take `keyOf`, which returns the pointer in the element that
/// has a given index.
class PointerIndex {
public:
  /// Empties the table, and makes room for `count` keys. It must be the first
  /// call.
  void reset(size_t count) {
    size = 0;
    setCapacity(count);
  }

  /// Frees the table if it is large. `reset` must be the next call.
  void shrink() { buckets.clearAndShrink(); }

  /// Returns the index of the element with `key`, or kNone.
  uint32_t lookup(const void *key, auto keyOf) const {
    return buckets[findBucket(key, keyOf)];
  }

  /// Returns the index of the element with `key`. If there is none, records
  /// `index` for that key and returns it. The caller must then give the element
  /// at `index` that key before the next call.
  uint32_t insert(const void *key, uint32_t index, auto keyOf) {
    if (LLVM_UNLIKELY(size * 2 > mask))
      grow(keyOf);
    uint32_t &bucket = buckets[findBucket(key, keyOf)];
    if (bucket != ssa::kNone)
      return bucket;
    ++size;
    return bucket = index;
  }

private:
  size_t findBucket(const void *key, auto keyOf) const {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    size_t at = reinterpret_cast<uintptr_t>(key) * goldenRatio >> shift;
    while (buckets[at] != ssa::kNone && keyOf(buckets[at]) != key)
      at = (at + 1) & mask;
    return at;
  }

  /// A collision costs a mispredicted branch, so a table starts mostly empty.
  void setCapacity(size_t count) {
    mask = llvm::bit_ceil(count * 3 + 2) - 1;
    shift = llvm::countl_zero<uint64_t>(mask);
    buckets.clear();
    std::fill_n(buckets.append(mask + 1), mask + 1, ssa::kNone);
  }

  LLVM_ATTRIBUTE_NOINLINE void grow(auto keyOf) {
    ssa::Buffer<uint32_t> indices;
    indices.reserve(size);
    llvm::copy_if(buckets, std::back_inserter(indices),
                  [](uint32_t index) { return index != ssa::kNone; });
    setCapacity(size);
    for (uint32_t index : indices)
      buckets[findBucket(keyOf(index), keyOf)] = index;
  }

  ssa::GrowingArray<uint32_t> buckets;
  size_t size = 0, mask = 0;
  int shift = 0;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_POINTERINDEX_H
