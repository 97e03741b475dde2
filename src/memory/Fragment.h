// Describes what a range of promoted memory holds, as fragments of SSA values.
// A store only records its value, and a load builds the value that it needs
// from the fragments. So a value that is stored, copied and loaded again needs
// no conversion. Sizes are in units: bytes for LLVM, and elements for a memref.

#ifndef SLOTBENCH_MEMORY_FRAGMENT_H
#define SLOTBENCH_MEMORY_FRAGMENT_H

#include "mlir/IR/Value.h"

namespace slotbench {

/// The units of `value` from `offset` on. Undefined if `value` is null.
struct Content {
  /// An `offset` which means that `value` is one unit, repeated over the whole
  /// range, as a memset writes it.
  static constexpr uint32_t kRepeated = ~0U;

  mlir::Value value;
  uint32_t offset = 0;

  bool isRepeated() const { return offset == kRepeated; }
  /// Returns whether `value`, as it is, is the content of a range of `type`.
  bool isValueOf(mlir::Type type) const {
    return value && offset == 0 && value.getType() == type;
  }
  Content dropFront(uint32_t units) const {
    return {value, isRepeated() ? kRepeated : offset + units};
  }
};

/// The content of one range of a value that is being put together.
struct Fragment : Content {
  uint32_t position, size;

  uint32_t getEnd() const { return position + size; }
};

using Fragments = llvm::SmallVector<Fragment, 4>;

/// Appends `next`, which starts at or after the end of the last fragment, and
/// joins the two if it continues that one. Undefined fragments are left out.
inline void append(llvm::SmallVectorImpl<Fragment> &fragments, Fragment next) {
  if (!next.value || next.size == 0)
    return;
  if (!fragments.empty()) {
    Fragment &last = fragments.back();
    if (last.value == next.value && last.getEnd() == next.position &&
        last.dropFront(last.size).offset == next.offset) {
      last.size += next.size;
      return;
    }
  }
  fragments.push_back(next);
}

/// For each of `fragments` that overlaps the range at `position`, calls `visit`
/// with the overlap and with the fragment itself. The overlap's position counts
/// from the start of the range.
template <typename Range>
void forEachOverlap(const Range &fragments, uint32_t position, uint32_t size,
                    auto visit) {
  auto at = llvm::partition_point(fragments, [&](const Fragment &fragment) {
    return fragment.getEnd() <= position;
  });
  for (; at != fragments.end() && at->position < position + size; ++at) {
    uint32_t begin = std::max(at->position, position);
    uint32_t end = std::min(at->getEnd(), position + size);
    visit(Fragment{at->dropFront(begin - at->position), begin - position,
                   end - begin},
          *at);
  }
}

inline Fragments slice(llvm::ArrayRef<Fragment> fragments, uint32_t position,
                       uint32_t size) {
  Fragments result;
  forEachOverlap(fragments, position, size,
                 [&](Fragment overlap, auto &) { result.push_back(overlap); });
  return result;
}

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_FRAGMENT_H
