// Looks variants up in their table.

#include "src/variants/Variants.h"

using namespace slotbench;

using Promote = PromotionStats (*)(mlir::Operation *);

template <Promote Serial>
constexpr Promote kParallelForm = nullptr;
template <>
constexpr Promote kParallelForm<promoteSlots> = promoteSlotsInParallel;

llvm::ArrayRef<Variant> slotbench::getVariants() {
  static constexpr Variant table[] = {
#define SLOTBENCH_VARIANT(FUNCTION, NAME, SUMMARY, ...) {NAME, SUMMARY, FUNCTION, kParallelForm<FUNCTION>},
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
