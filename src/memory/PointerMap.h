// A map from pointers to indices, for the lookups that `fused` makes for every
// op. It has no removal, so a lookup is a multiplication and usually a single
// comparison, and it keeps its storage from one function to the next. With
// llvm::DenseMap, these lookups were a sixth of all instructions on real code.

#ifndef SLOTBENCH_MEMORY_POINTERMAP_H
#define SLOTBENCH_MEMORY_POINTERMAP_H

#include "src/ssa/FlowGraph.h"

#include "llvm/ADT/bit.h"

namespace slotbench {

class PointerMap {
public:
  /// Empties the map, and makes room for `count` keys. It must be the first
  /// call.
  void reset(size_t count) {
    size = 0;
    setCapacity(count);
  }

  /// Makes room for `count` more keys.
  void reserve(size_t count) {
    if ((size + count) * 2 > buckets.size())
      rehash(size + count);
  }

  /// kNone if `key` is absent.
  uint32_t lookup(const void *key) const { return buckets[find(key)].value; }

  void set(const void *key, uint32_t value) {
    reserve(1);
    Bucket &bucket = buckets[find(key)];
    size += !bucket.key;
    bucket = {key, value};
  }

private:
  struct Bucket {
    const void *key = nullptr;
    uint32_t value = ssa::kNone;
  };

  size_t find(const void *key) const {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    size_t index = reinterpret_cast<uintptr_t>(key) * goldenRatio >> shift;
    while (buckets[index].key != key && buckets[index].key)
      index = (index + 1) & (buckets.size() - 1);
    return index;
  }

  /// A collision costs a mispredicted branch, so a table starts mostly empty.
  void setCapacity(size_t count) {
    size_t capacity = llvm::bit_ceil(count * 3 + 2);
    buckets.assign(capacity, {});
    shift = llvm::countl_zero<uint64_t>(capacity - 1);
  }

  LLVM_ATTRIBUTE_NOINLINE void rehash(size_t count) {
    ssa::Buffer<Bucket> old = std::move(buckets);
    setCapacity(count);
    for (const Bucket &bucket : old)
      if (bucket.key)
        buckets[find(bucket.key)] = bucket;
  }

  ssa::Buffer<Bucket> buckets;
  size_t size = 0;
  int shift = 0;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_POINTERMAP_H
