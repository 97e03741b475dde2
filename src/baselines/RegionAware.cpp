// `region-aware`, after MLIR of March 2026: `batched`, and through region ops,
// each of which is rebuilt once for every slot that is written inside it.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats slotbench::promoteRegionAware(mlir::Operation *root) {
  return promoteInPasses(root, {.promotesThroughRegions = true});
}
