// Passes whose costs are known, to hold the metrics against, and a dialect that
// only this plugin brings.

#include "mlir/IR/Dialect.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <unistd.h>
#include <valgrind/valgrind.h>

using namespace mlir;

/// Holds 4 MiB at its peak, in 5 calls of 4 kinds.
static void holdMemory() {
  constexpr size_t mebibyte = 1 << 20;
  void *volatile blocks[] = {calloc(mebibyte, 1), aligned_alloc(4096, mebibyte),
                             malloc(10), operator new(mebibyte)};
  blocks[2] = realloc(blocks[2], mebibyte);
  for (int index = 0; index < 3; ++index)
    free(blocks[index]);
  operator delete(blocks[3]);
}

static void fillMemory() {
  static std::vector<char> hoard;
  hoard.assign(size_t(400) << 20, 1);
}

/// At least a million instructions.
LLVM_ATTRIBUTE_NOINLINE static void spinInPlace() {
  for (int turn = 0; turn < 1000000; ++turn)
    __asm__ volatile("nop");
}

static void sleepAndTalk() {
  usleep(20000);
  llvm::outs() << "{ not an answer" << '\0';
  llvm::outs().flush();
}

/// Slow, so that it comes first in its batch of counts.
static void crashWhenCounted() {
  usleep(20000);
  if (RUNNING_ON_VALGRIND)
    abort();
}

namespace {

class CostPass : public PassWrapper<CostPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CostPass)

  CostPass(StringRef name, void (*spend)()) : name(name), spend(spend) {}

  StringRef getArgument() const override { return name; }
  void runOnOperation() override {
    if (!getOperation().getBody()->empty())
      spend();
  }

private:
  StringRef name;
  void (*spend)();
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
  const CostPass passes[] = {
      {"cost-nothing", [] {}},        {"crash-when-counted", crashWhenCounted},
      {"hold-memory", holdMemory},    {"fill-memory", fillMemory},
      {"spin-in-place", spinInPlace}, {"sleep-and-talk", sleepAndTalk}};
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
