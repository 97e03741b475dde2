// Hints for IR that does not fit in the cache. Ops and uses are linked lists,
// so a plain walk would wait for memory at each step. No hint changes a result,
// and a wrong address is harmless.

#ifndef SLOTBENCH_FUSED_PREFETCH_H
#define SLOTBENCH_FUSED_PREFETCH_H

#include "mlir/IR/Operation.h"

namespace slotbench {

/// On fewer ops than this, hints cost more than they save.
inline bool outgrowsCache(size_t numOps) { return numOps > 1024; }

/// Fetches the cache lines from `Begin` to `End` bytes past `address`.
template <int Begin, int End>
void prefetchBytes(const void *address) {
  for (int offset = Begin; offset < End; offset += 64)
    __builtin_prefetch(static_cast<const char *>(address) + offset);
}

/// Ops were mostly allocated in their order, so this is about one op's worth of
/// what comes a dozen ops later.
inline void prefetchOpsAfter(mlir::Operation *op) {
  prefetchBytes<2560, 2752>(op);
}

/// A load or store with its result and operands, and its neighbours' links.
inline void prefetchAccess(mlir::Operation *op) { prefetchBytes<-64, 320>(op); }

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PREFETCH_H
