// The two kinds of array that the promoter keeps its working data in.

#ifndef SLOTBENCH_SSA_ARRAY_H
#define SLOTBENCH_SSA_ARRAY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MemAlloc.h"

#include <cstdint>
#include <utility>

namespace slotbench::ssa {

/// An array that is short, or is given its size in one call. A small function
/// needs no allocation for it.
template <typename T>
using Buffer = llvm::SmallVector<T, 32>;

/// An array that gains an element for each op, block or merge of a function.
/// These arrays are most of the promoter's memory, so a large one grows by half
/// and can be shrunk in place. SmallVector would double, and std::vector would
/// hold both the old and the new storage while it grows or shrinks.
template <typename T>
class GrowingArray {
  static_assert(std::is_trivially_copyable_v<T>);

public:
  GrowingArray() = default;
  GrowingArray(const GrowingArray &) = delete;
  ~GrowingArray() { std::free(elements); }

  uint32_t size() const { return length; }
  bool empty() const { return length == 0; }
  T *begin() const { return elements; }
  T *end() const { return elements + length; }
  T &operator[](size_t index) const { return elements[index]; }
  T &back() const { return elements[length - 1]; }
  llvm::ArrayRef<T> slice(size_t first, size_t count) const {
    return {elements + first, count};
  }

  /// Adds `count` uninitialised elements, and returns the first of them.
  T *append(size_t count = 1) {
    if (LLVM_UNLIKELY(length + count > capacity))
      grow(length + count);
    return elements + std::exchange(length, length + count);
  }
  void truncate(uint32_t newLength) { length = newLength; }
  void clear() {
    length = 0;
    hasGrown = false;
  }

  /// Frees the unused storage of a large array, if it has grown since it was
  /// cleared. Storage that an earlier function needed is kept for the next one.
  void shrinkToFit() {
    if (hasGrown && length > kLarge)
      setCapacity(length);
  }

  /// Empties the array, and frees its storage if that is large.
  void clearAndShrink() {
    length = 0;
    if (capacity < kLarge)
      return;
    std::free(std::exchange(elements, nullptr));
    capacity = 0;
  }

private:
  /// `kInitial` is the first capacity, in elements. The capacity doubles while
  /// it is at most `kLarge`.
  static constexpr size_t kInitial = 32, kLarge = 8192 / sizeof(T);

  LLVM_ATTRIBUTE_NOINLINE void grow(size_t needed) {
    size_t step = capacity <= kLarge ? capacity : capacity / 2;
    setCapacity(std::max({needed, capacity + step, kInitial}));
    hasGrown = true;
  }

  void setCapacity(size_t count) {
    if (count > UINT32_MAX)
      llvm::report_bad_alloc_error("a function is too large to promote");
    elements =
        static_cast<T *>(llvm::safe_realloc(elements, count * sizeof(T)));
    capacity = count;
  }

  T *elements = nullptr;
  uint32_t length = 0, capacity = 0;
  bool hasGrown = false;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_ARRAY_H
