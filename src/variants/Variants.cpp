// Looks up the variants, which are the implementations of promotion that
// Variants.def lists.

#include "src/variants/Variants.h"

using namespace slotbench;

/// Adds the entry points that only `fused` and `fused-sroa` have.
static constexpr Variant complete(Variant variant) {
  using Promote = decltype(variant.promote);
  if (variant.promote == static_cast<Promote>(promoteSlots))
    variant.promoteInParallel = promoteSlotsInParallel;
  if (variant.promote == static_cast<Promote>(splitAndPromoteSlots)) {
    variant.promoteInParallel = splitAndPromoteSlotsInParallel;
    variant.explain = explainRemainingAggregates;
  }
  return variant;
}

llvm::ArrayRef<Variant> slotbench::getVariants() {
  static constexpr Variant table[] = {
#define SLOTBENCH_VARIANT(FUNCTION, NAME, SUMMARY, ...)                        \
  complete({NAME, SUMMARY, FUNCTION}),
#include "src/variants/Variants.def"
  };
  return table;
}

const Variant *slotbench::findVariant(llvm::StringRef name) {
  for (const Variant &variant : getVariants())
    if (variant.name == name)
      return &variant;
  return nullptr;
}
