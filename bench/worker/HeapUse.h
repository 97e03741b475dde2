// What the counting `malloc` of slotbench-heap-worker has seen.

#ifndef SLOTBENCH_WORKER_HEAPUSE_H
#define SLOTBENCH_WORKER_HEAPUSE_H

#include <cstdint>

namespace slotbench {

/// Sizes are the bytes requested, without the allocator's rounding. The fields
/// need not be atomic, since MLIR's threading is off in workers.
struct HeapUse {
  uint64_t liveBytes = 0;
  uint64_t peakBytes = 0;
  uint64_t allocations = 0;
};

/// Stays zero in slotbench-worker.
inline constinit HeapUse heapUse;

} // namespace slotbench

#endif // SLOTBENCH_WORKER_HEAPUSE_H
