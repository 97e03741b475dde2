// `batched`, after MLIR of May 2024 (releases 19 to 22): blocks gain arguments
// in place, so dominators and block order serve all slots.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats slotbench::promoteBatched(mlir::Operation *root) {
  return promoteInPasses(root, {});
}
