// The variant `upstream`: the mem2reg of the MLIR that we link. It is called as
// MLIR's own pass calls it, with all the allocators of a region at once, one
// data layout and one dominance analysis.

#include "src/variants/Variants.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Transforms/Mem2Reg.h"

using namespace mlir;

slotbench::PromotionStats slotbench::promoteUpstream(Operation *root) {
  const DataLayout layout = DataLayout::closest(root);
  DominanceInfo dominance(root);
  for (Region &region : root->getRegions()) {
    if (region.empty())
      continue;
    SmallVector<PromotableAllocationOpInterface> allocators;
    region.walk([&](PromotableAllocationOpInterface allocator) {
      allocators.push_back(allocator);
    });
    OpBuilder builder = OpBuilder::atBlockBegin(&region.front());
    (void)tryToPromoteMemorySlots(allocators, builder, layout, dominance);
  }
  // No statistics are returned, since MLIR keeps its counts in
  // `llvm::Statistic`, which a release build compiles out.
  return {};
}
