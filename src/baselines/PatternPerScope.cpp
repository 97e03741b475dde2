// `pattern-per-scope`, modelled on MLIR's first mem2reg of May 2023. A pattern
// matches any op with regions, builds dominators, and promotes the slots
// allocated directly in those regions. It bypasses the driver's rewriter, and
// reports all changes as one modification of that op.

#include "src/baselines/Engine.h"
#include "src/baselines/Greedy.h"
#include "src/variants/Variants.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace slotbench;

static bool promoteScope(Operation *scope, PromotionStats &stats) {
  Allocators allocators;
  for (Region &region : scope->getRegions())
    llvm::append_range(allocators,
                       region.getOps<PromotableAllocationOpInterface>());
  IRRewriter silent(scope->getContext());
  return Engine({}, silent, stats).promoteOnce(allocators);
}

namespace {

class ScopePattern : public RewritePattern {
public:
  ScopePattern(MLIRContext *context, PromotionStats &stats)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context),
        stats(stats) {}

  LogicalResult matchAndRewrite(Operation *scope,
                                PatternRewriter &rewriter) const override {
    rewriter.startOpModification(scope);
    if (!promoteScope(scope, stats)) {
      rewriter.cancelOpModification(scope);
      return failure();
    }
    rewriter.finalizeOpModification(scope);
    return success();
  }

private:
  PromotionStats &stats;
};

} // namespace

PromotionStats slotbench::promotePatternPerScope(Operation *root) {
  PromotionStats stats;
  SmallVector<Operation *> scopes;
  // The driver erases any op that it finds dead, and `root` must survive. So a
  // dead `root` is promoted without the driver.
  if (isOpTriviallyDead(root))
    while (promoteScope(root, stats)) {
    }
  else
    scopes.push_back(root);
  forEachNestedOp(root, [&](Operation *op) {
    if (op->getNumRegions() > 0)
      scopes.push_back(op);
  });

  RewritePatternSet set(root->getContext());
  set.add<ScopePattern>(root->getContext(), stats);
  stats.greedy = applyGreedily(scopes, std::move(set));
  // The driver reports whether it erased all the ops that it was given. Here
  // those are ops with regions and not allocators, so the flag is computed
  // again.
  stats.greedy->erasedAllAllocators = collectAllocators(root).empty();
  return stats;
}
