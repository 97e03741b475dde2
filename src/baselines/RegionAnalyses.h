// Dominators and block order of regions, computed on first use.

#ifndef SLOTBENCH_BASELINES_REGIONANALYSES_H
#define SLOTBENCH_BASELINES_REGIONANALYSES_H

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/IR/Dominance.h"

#include <unordered_map>

namespace slotbench {

class RegionAnalyses {
public:
  /// A region's blocks, each after its dominators, and the unreachable ones
  /// last.
  struct BlockOrder {
    llvm::SmallVector<mlir::Block *> blocks;
    llvm::DenseMap<mlir::Block *, unsigned> indices;
  };

  /// `region` must have more than one block.
  llvm::DominatorTreeBase<mlir::Block, false> &
  getDominators(mlir::Region &region) {
    return dominance.getDomTree(&region);
  }

  const BlockOrder &getOrder(mlir::Region &region) {
    auto [entry, isNew] = orders.try_emplace(&region);
    BlockOrder &order = entry->second;
    if (isNew) {
      llvm::append_range(order.blocks,
                         mlir::getBlocksSortedByDominance(region));
      for (auto [index, block] : llvm::enumerate(order.blocks))
        order.indices[block] = index;
    }
    return order;
  }

  /// Drops the analyses of `region`. Call it before the region is freed, since
  /// its address will be reused.
  void forget(mlir::Region &region) {
    dominance.invalidate(&region);
    orders.erase(&region);
  }

  void forgetAll() {
    dominance.invalidate();
    orders.clear();
  }

private:
  mlir::DominanceInfo dominance;
  /// An `unordered_map`, so that a reference from `getOrder` stays valid while
  /// other entries are added and erased.
  std::unordered_map<mlir::Region *, BlockOrder> orders;
};

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_REGIONANALYSES_H
