// The variant `pattern-per-allocator`, modelled on MLIR's mem2reg of May 2023
// (release 17). A pattern matches each allocator, computes dominators anew, and
// makes all changes through the greedy driver's rewriter.

#include "src/baselines/Engine.h"
#include "src/baselines/Greedy.h"
#include "src/variants/Variants.h"

using namespace mlir;
using namespace slotbench;

namespace {

class AllocatorPattern
    : public OpInterfaceRewritePattern<PromotableAllocationOpInterface> {
public:
  AllocatorPattern(MLIRContext *context, PromotionStats &stats)
      : OpInterfaceRewritePattern(context), stats(stats) {}

  LogicalResult matchAndRewrite(PromotableAllocationOpInterface allocator,
                                PatternRewriter &rewriter) const override {
    Allocators allocators = {allocator};
    return success(Engine({.replacesBlocks = true}, rewriter, stats)
                       .promoteOnce(allocators));
  }

private:
  PromotionStats &stats;
};

} // namespace

PromotionStats slotbench::promotePatternPerAllocator(Operation *root) {
  PromotionStats stats;
  RewritePatternSet set(root->getContext());
  set.add<AllocatorPattern>(root->getContext(), stats);
  const FrozenRewritePatternSet patterns(std::move(set));

  // Promoting one slot can make another promotable, which the driver may not
  // visit again. So the driver runs until it changes nothing.
  GreedyOutcome &total = stats.greedy.emplace();
  for (bool isDone = false; !isDone;) {
    auto allocators = llvm::to_vector_of<Operation *>(collectAllocators(root));
    GreedyOutcome outcome = applyGreedily(allocators, patterns);
    total.converged &= outcome.converged;
    total.changed |= outcome.changed;
    total.erasedAllAllocators = outcome.erasedAllAllocators;
    isDone = !outcome.changed;
  }
  return stats;
}
