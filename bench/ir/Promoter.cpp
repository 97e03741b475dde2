// Creates the `Promoter` that runs a variant (a pass under test). Also defines
// the `Promoter`s for the passes in src/, and for `clone`, which only copies.

#include "bench/ir/Promoter.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/MlirPromoter.h"
#include "bench/plan/VariantTraits.h"

#include <malloc.h>

using namespace mlir;
using namespace slotbench;
using llvm::Error;

void MlirPromoter::reset() {
  freeOutput();
  takeFreshIr();
  consolidateHeap();
}

void MlirPromoter::freeOutput() {
  onLargeStack([&] { output = nullptr; });
  consolidateHeap();
}

void MlirPromoter::takeFreshIr() {
  onLargeStack([&] { output = source(); });
}

namespace {

class LibraryPromoter final : public MlirPromoter {
public:
  LibraryPromoter(const Variant &variant, bool hasStats, ModuleSource source)
      : MlirPromoter(std::move(source)), variant(variant), hasStats(hasStats) {}

  Error promote() override {
    latest = variant.promote(*output);
    return Error::success();
  }
  std::optional<PromotionStats> stats() override {
    return hasStats ? std::optional(latest) : std::nullopt;
  }

private:
  const Variant &variant;
  bool hasStats;
  PromotionStats latest;
};

class Cloner final : public MlirPromoter {
public:
  using MlirPromoter::MlirPromoter;

  void reset() override { freeOutput(); }
  Error promote() override {
    takeFreshIr();
    return Error::success();
  }
};

} // namespace

void slotbench::consolidateHeap() {
  // glibc merges and sorts its freed blocks before it serves a large one, but
  // sorts at most this many in one call.
  constexpr size_t sortedPerCall = 10000;
  auto serveLargeBlock = [] {
    void *volatile block = malloc(4096);
    free(block);
  };
  serveLargeBlock();
  for (size_t calls = mallinfo2().ordblks / sortedPerCall; calls > 0; --calls)
    serveLargeBlock();
}

static ModuleSource clonesOf(ModuleOp input) {
  return [input]() mutable { return input.clone(); };
}

CreatedPromoter slotbench::createCloner(ModuleOp input, const ModuleSource &) {
  return std::make_unique<Cloner>(clonesOf(input));
}

CreatedPromoter slotbench::createPromoter(const VariantSpec &variant,
                                          ModuleOp input, ModuleSource source) {
  if (!source)
    source = clonesOf(input);
  if (variant.kind == VariantSpec::Pipeline)
    return createPassPromoter(variant.body, input, std::move(source));
#define SLOTBENCH_HARNESS_VARIANT(FACTORY, NAME, ...)                          \
  if (variant.body == (NAME))                                                  \
    return FACTORY(input, source);
#include "bench/plan/HarnessVariants.def"
  if (const Variant *builtIn = findVariant(variant.body))
    return std::make_unique<LibraryPromoter>(
        *builtIn, !traitsOf(variant).isPeer, std::move(source));
  return llvm::createStringError("unknown variant '" + variant.body + "'");
}
