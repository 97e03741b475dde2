// Declares the entry point of each variant, or implementation of promotion,
// that Variants.def lists.

#ifndef SLOTBENCH_VARIANTS_VARIANTS_H
#define SLOTBENCH_VARIANTS_VARIANTS_H

#include "slotbench/Promote.h"

namespace slotbench {

#define SLOTBENCH_VARIANT(FUNCTION, NAME, SUMMARY, ...)                        \
  PromotionStats FUNCTION(mlir::Operation *root);
#include "src/variants/Variants.def"

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_VARIANTS_H
