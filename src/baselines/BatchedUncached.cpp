// `batched-uncached`, after MLIR of early 2024: a pass in place of patterns,
// but blocks are still replaced, so each slot needs new dominators and block
// order.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats
slotbench::promoteBatchedUncached(mlir::Operation *root) {
  return promoteInPasses(root, {.replacesBlocks = true});
}
