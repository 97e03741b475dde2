// The promoters that work on MLIR: built-in variants, pipelines and `clone`.

#include "bench/ir/Promoter.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/LlvmPromoter.h"
#include "bench/ir/Pipeline.h"

#include <malloc.h>

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

namespace {

class MlirPromoter : public Promoter {
public:
  explicit MlirPromoter(ModuleSource source) : source(std::move(source)) {}
  ~MlirPromoter() override { freeOutput(); }

  void reset() override {
    freeOutput();
    takeFreshIr();
    settleHeap();
  }
  Error verify() override { return verifyModule(*output); }
  IrCounts count() override { return countIr(*output); }
  Expected<OwnedModule> takeOutput() override { return std::move(output); }

protected:
  void freeOutput() {
    onLargeStack([&] { output = nullptr; });
    settleHeap();
  }
  void takeFreshIr() {
    onLargeStack([&] { output = source(); });
  }

  ModuleSource source;
  OwnedModule output;
};

class LibraryPromoter final : public MlirPromoter {
public:
  LibraryPromoter(const Variant &variant, ModuleSource source)
      : MlirPromoter(std::move(source)), variant(variant) {}

  Error promote() override {
    latest = variant.promote(*output);
    return Error::success();
  }
  std::optional<PromotionStats> stats() override {
    // MLIR's own counters are compiled out.
    return variant.name == "upstream" ? std::nullopt : std::optional(latest);
  }

private:
  const Variant &variant;
  PromotionStats latest;
};

class PipelinePromoter final : public MlirPromoter {
public:
  PipelinePromoter(std::unique_ptr<PassManager> manager, ModuleSource source)
      : MlirPromoter(std::move(source)), manager(std::move(manager)) {}

  Error promote() override {
    return captureErrors(*manager->getContext(),
                         [&] { return manager->run(*output); });
  }

private:
  std::unique_ptr<PassManager> manager;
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

void slotbench::settleHeap() {
  // glibc does both before it serves a large block, but sorts at most this many
  // in one call.
  constexpr size_t sortedPerCall = 10000;
  auto serveLargeBlock = [] {
    void *volatile block = malloc(4096);
    free(block);
  };
  serveLargeBlock();
  for (size_t calls = mallinfo2().ordblks / sortedPerCall; calls > 0; --calls)
    serveLargeBlock();
}

Expected<std::unique_ptr<Promoter>>
slotbench::createPromoter(const VariantSpec &variant, ModuleOp input,
                          ModuleSource source) {
  ModuleSource clones = [input]() mutable { return input.clone(); };
  if (!source)
    source = clones;
  if (variant.kind == VariantSpec::Pipeline) {
    auto manager = parsePipeline(variant.body, *input.getContext());
    if (!manager)
      return manager.takeError();
    return std::make_unique<PipelinePromoter>(std::move(*manager),
                                              std::move(source));
  }
  if (variant.body == "llvm-ir")
    return createLlvmPromoter(input);
  if (variant.body == "clone")
    return std::make_unique<Cloner>(std::move(clones));
  if (const Variant *builtIn = findVariant(variant.body))
    return std::make_unique<LibraryPromoter>(*builtIn, std::move(source));
  return llvm::createStringError("unknown variant '" + variant.body + "'");
}
