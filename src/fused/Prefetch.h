// Prefetching, for IR that does not fit in the cache. Ops and uses are linked
// lists, so a plain walk would wait for memory at each step. A prefetch never
// changes a result, and one of a wrong address is harmless.

#ifndef SLOTBENCH_FUSED_PREFETCH_H
#define SLOTBENCH_FUSED_PREFETCH_H

#include "mlir/IR/Operation.h"

namespace slotbench {

/// How many steps before its use an element of a list is fetched.
constexpr uint32_t kPrefetchDistance = 8;

/// Returns whether to prefetch. With fewer ops than this, it costs more than it
/// saves.
inline bool outgrowsCache(size_t numOps) { return numOps > 1024; }

/// Fetches the cache lines from `Begin` to `End` bytes past `address`.
template <int Begin, int End>
void prefetchBytes(const void *address) {
  for (int offset = Begin; offset < End; offset += 64)
    __builtin_prefetch(static_cast<const char *>(address) + offset);
}

/// Fetches the memory about a dozen ops after `op`. Ops are mostly allocated in
/// program order, so the scan will soon reach it.
inline void prefetchOpsAfter(mlir::Operation *op) {
  prefetchBytes<2560, 2752>(op);
}

/// Fetches a load or a store with its result and operands, and the list links
/// of the ops next to it.
inline void prefetchAccess(mlir::Operation *op) { prefetchBytes<-64, 320>(op); }

inline void prefetchBlock(mlir::Block *block) { prefetchBytes<0, 128>(block); }

/// Calls `visit` with each index below `count`. If the indices are many, it
/// also calls `fetch` with each, `kPrefetchDistance` steps earlier.
void forEachPrefetched(size_t count, auto fetch, auto visit) {
  size_t fetchEnd = outgrowsCache(count * 4) ? count : 0;
  for (size_t index = 0; index < count; ++index) {
    if (index + kPrefetchDistance < fetchEnd)
      fetch(index + kPrefetchDistance);
    visit(index);
  }
}

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PREFETCH_H
