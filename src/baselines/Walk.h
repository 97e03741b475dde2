// Finds ops inside another, without the recursion of `Operation::walk`.

#ifndef SLOTBENCH_BASELINES_WALK_H
#define SLOTBENCH_BASELINES_WALK_H

#include "mlir/Interfaces/MemorySlotInterfaces.h"

namespace slotbench {

using Allocators = llvm::SmallVector<mlir::PromotableAllocationOpInterface>;

/// Visits each op nested in `root`, every op before those nested in it.
inline void forEachNestedOp(mlir::Operation *root,
                            llvm::function_ref<void(mlir::Operation *)> visit) {
  llvm::SmallVector<mlir::Operation *> parents = {root};
  for (size_t next = 0; next < parents.size(); ++next) {
    for (mlir::Region &region : parents[next]->getRegions()) {
      for (mlir::Operation &op : region.getOps()) {
        visit(&op);
        if (op.getNumRegions() > 0)
          parents.push_back(&op);
      }
    }
  }
}

inline Allocators collectAllocators(mlir::Operation *root) {
  Allocators allocators;
  forEachNestedOp(root, [&](mlir::Operation *op) {
    if (auto allocator = dyn_cast<mlir::PromotableAllocationOpInterface>(op))
      allocators.push_back(allocator);
  });
  return allocators;
}

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_WALK_H
