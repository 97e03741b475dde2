// The variant `batched-uncached`, modelled on MLIR's mem2reg of early 2024. It
// loops over the allocators without the greedy pattern driver. A block that
// gains an argument is replaced, so the dominator tree and the block order are
// computed again for each slot.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats
slotbench::promoteBatchedUncached(mlir::Operation *root) {
  return promoteInPasses(root, {.replacesBlocks = true});
}
