// The variant `batched`, modelled on MLIR's mem2reg of May 2024 (releases 19 to
// 22). Blocks gain arguments in place, so one dominator tree and one block
// order serve all slots.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats slotbench::promoteBatched(mlir::Operation *root) {
  return promoteInPasses(root, {});
}
