// Passes whose costs are known, to hold the metrics against, and a dialect that
// only this plugin brings.

#include "mlir/IR/Dialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <csignal>
#include <unistd.h>
#include <valgrind/valgrind.h>

using namespace mlir;

/// Holds 4 MiB at its peak, in 5 calls of 4 kinds.
static void holdMemory(ModuleOp) {
  constexpr size_t mebibyte = 1 << 20;
  void *volatile blocks[] = {calloc(mebibyte, 1), aligned_alloc(4096, mebibyte),
                             malloc(10), operator new(mebibyte)};
  blocks[2] = realloc(blocks[2], mebibyte);
  for (int index = 0; index < 3; ++index)
    free(blocks[index]);
  operator delete(blocks[3]);
}

static void fillMemory(ModuleOp) {
  static std::vector<char> hoard;
  hoard.assign(size_t(400) << 20, 1);
}

/// At least a million instructions.
LLVM_ATTRIBUTE_NOINLINE static void spinInPlace() {
  for (int turn = 0; turn < 1000000; ++turn)
    __asm__ volatile("nop");
}

static void sleepAndTalk(ModuleOp) {
  usleep(20000);
  llvm::outs() << "{ not an answer" << '\0';
  llvm::outs().flush();
}

/// Slow, so that it comes first in its batch of counts.
static void crashWhenCounted(ModuleOp) {
  usleep(20000);
  if (RUNNING_ON_VALGRIND)
    abort();
}

static void dropTerminators(ModuleOp module) {
  module.walk([](Operation *op) {
    if (op->hasTrait<OpTrait::ReturnLike>())
      op->erase();
  });
}

static void crashOnInvalidIr(ModuleOp module) {
  if (failed(verify(module)))
    abort();
}

static size_t countOps(ModuleOp module) {
  size_t count = 0;
  module.walk([&](Operation *) { ++count; });
  return count;
}

/// Three instructions for each turn.
LLVM_ATTRIBUTE_ALWAYS_INLINE static void spin(size_t turns) {
#pragma GCC unroll 1
  for (; turns; --turns)
    __asm__ volatile("nop");
}

LLVM_ATTRIBUTE_NOINLINE static void visitEachOp(size_t ops) {
  spin(ops * 4864);
}
LLVM_ATTRIBUTE_NOINLINE static void visitEachPair(size_t ops) {
  spin(ops * ops);
}

/// The quadratic term is 5% of the cost at 256 ops, and half of it at 4,864.
static void hideQuadraticTerm(ModuleOp module) {
  visitEachOp(countOps(module));
  visitEachPair(countOps(module));
}

/// Quadratic, with nearly all of the cost inside MLIR's `walk`.
LLVM_ATTRIBUTE_NOINLINE static void walkInsideWalk(ModuleOp module) {
  module.walk([&](Operation *) {
    module.walk([](Operation *) { __asm__ volatile("nop"); });
  });
}

static void sortKeys(ModuleOp module) {
  std::vector<uint32_t> keys(countOps(module) * 16);
  uint32_t state = 1;
  for (uint32_t &key : keys)
    key = state = state * 1664525 + 1013904223;
  std::make_heap(keys.begin(), keys.end());
  std::sort_heap(keys.begin(), keys.end());
  __asm__ volatile("" : : "r"(keys.data()) : "memory");
}

LLVM_ATTRIBUTE_NOINLINE static void visitEachSubset(ModuleOp module) {
  spin(size_t(16) << std::min<size_t>(countOps(module), 50));
}

/// Linear in its output, which has a copy of each op for each op.
static void squareOps(ModuleOp module) {
  auto ops = llvm::to_vector(llvm::make_pointer_range(module.getOps()));
  for (size_t copy = 1; copy < ops.size(); ++copy)
    for (Operation *op : ops)
      module.push_back(op->clone());
}

namespace {

class CostPass : public PassWrapper<CostPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CostPass)

  CostPass(StringRef name, void (*spend)(ModuleOp))
      : name(name), spend(spend) {}

  StringRef getArgument() const override { return name; }
  void runOnOperation() override {
    if (!getOperation().getBody()->empty())
      spend(getOperation());
  }

private:
  StringRef name;
  void (*spend)(ModuleOp);
};

struct OutsideDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutsideDialect)

  explicit OutsideDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<OutsideDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "outside"; }
};

} // namespace

static void registerCosts() {
  const CostPass passes[] = {{"cost-nothing", [](ModuleOp) {}},
                             {"crash-when-counted", crashWhenCounted},
                             {"hold-memory", holdMemory},
                             {"fill-memory", fillMemory},
                             {"spin-in-place", [](ModuleOp) { spinInPlace(); }},
                             {"sleep-and-talk", sleepAndTalk},
                             {"kill-self", [](ModuleOp) { raise(SIGKILL); }},
                             {"drop-terminators", dropTerminators},
                             {"crash-on-invalid-ir", crashOnInvalidIr},
                             {"hide-quadratic-term", hideQuadraticTerm},
                             {"walk-inside-walk", walkInsideWalk},
                             {"sort-keys", sortKeys},
                             {"visit-each-subset", visitEachSubset},
                             {"square-ops", squareOps}};
  for (const CostPass &pass : passes)
    registerPass([pass] { return std::make_unique<CostPass>(pass); });
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "KnownCosts", "1", registerCosts};
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "KnownCosts", "1",
      [](DialectRegistry *registry) { registry->insert<OutsideDialect>(); }};
}
