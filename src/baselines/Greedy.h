// Runs one promotion pattern under MLIR's greedy rewrite driver.

#ifndef SLOTBENCH_BASELINES_GREEDY_H
#define SLOTBENCH_BASELINES_GREEDY_H

#include "slotbench/Promote.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace slotbench {

/// Applies `patterns` to `ops` and to no others. Folding is off, so that a
/// promoter that runs as a pattern does no more work than the other promoters.
inline GreedyOutcome
applyGreedily(llvm::ArrayRef<mlir::Operation *> ops,
              const mlir::FrozenRewritePatternSet &patterns) {
  mlir::GreedyRewriteConfig config;
  config.setStrictness(mlir::GreedyRewriteStrictness::ExistingOps)
      .enableFolding(false)
      .enableConstantCSE(false);
  // The driver takes the last op of its list first, so the list is reversed.
  llvm::SmallVector<mlir::Operation *> worklist(llvm::reverse(ops));
  GreedyOutcome outcome;
  outcome.converged = succeeded(mlir::applyOpPatternsGreedily(
      worklist, patterns, config, &outcome.changed,
      &outcome.erasedAllAllocators));
  return outcome;
}

} // namespace slotbench

#endif // SLOTBENCH_BASELINES_GREEDY_H
