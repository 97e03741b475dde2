// `upstream`: the linked MLIR's promoter, given the whole of each region at
// once, with one data layout and one dominance analysis, as its pass does.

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
  // MLIR counts in llvm::Statistic, which a release build compiles out.
  return {};
}
