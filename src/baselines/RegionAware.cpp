// The variant `region-aware`, modelled on MLIR's mem2reg of March 2026. It is
// like `batched`, but also promotes through region ops. Each such op is rebuilt
// once for every slot that is written inside it.

#include "src/baselines/Engine.h"
#include "src/variants/Variants.h"

slotbench::PromotionStats slotbench::promoteRegionAware(mlir::Operation *root) {
  return promoteInPasses(root, {.promotesThroughRegions = true});
}
