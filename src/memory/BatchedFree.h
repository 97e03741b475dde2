// Frees ops in batches, for threads that promote side by side. The ops of all
// functions come from one arena of malloc, and threads that freed them one by
// one would lose more time over its lock than they gain.

#ifndef SLOTBENCH_MEMORY_BATCHEDFREE_H
#define SLOTBENCH_MEMORY_BATCHEDFREE_H

#include "mlir/IR/Operation.h"

#include <mutex>

namespace slotbench {

class BatchedFree {
public:
  BatchedFree() = default;
  BatchedFree(const BatchedFree &) = delete;
  ~BatchedFree() { freeAll(std::unique_lock(mutex)); }

  /// Takes `op`, which has no uses, out of the IR.
  void add(mlir::Operation *op) {
    op->dropAllReferences();
    op->remove();
    ops.push_back(op);
    if (ops.size() % kBatchSize == 0)
      freeAll(std::unique_lock(mutex, std::try_to_lock));
  }

private:
  /// A batch is small enough that its ops are still in the cache when it is
  /// freed.
  static constexpr size_t kBatchSize = 256;

  void freeAll(std::unique_lock<std::mutex> lock) {
    if (!lock)
      return;
    for (mlir::Operation *op : ops)
      op->destroy();
    ops.clear();
  }

  /// All threads share one mutex, as they share the arena of malloc.
  static inline std::mutex mutex;
  llvm::SmallVector<mlir::Operation *, kBatchSize> ops;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_BATCHEDFREE_H
