// A promoter with a regression of a chosen size, for testing and calibrating
// the gate. It is `fused`, followed by real work: rounds of a hash.
//
//   planted{time=5}           5% more time, on any input and machine
//   planted{linear=20}        20 rounds for each slot
//   planted{quadratic=0.1}    0.1 rounds for each pair of slots
//
// `only-ops=N` spares every input that does not have exactly N ops.

#include "slotbench/Promote.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <chrono>

using namespace mlir;

namespace {

/// Not inlined, so that a profile names it.
LLVM_ATTRIBUTE_NOINLINE void plantedWork(uint64_t rounds) {
  static volatile uint64_t result = 1;
  uint64_t state = result;
  for (uint64_t round = 0; round < rounds; ++round)
    state = (state ^ (state >> 29)) * 0x9e3779b97f4a7c15;
  result = state;
}

struct PlantedPass : PassWrapper<PlantedPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedPass)

  PlantedPass() = default;
  PlantedPass(const PlantedPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "planted"; }

  void runOnOperation() override {
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
    // Counted even without `only-ops`, so that both sides do the same work.
    uint64_t ops = 0;
    getOperation()->walk([&](Operation *op) { ops += op != getOperation(); });
    auto slots = double(
        slotbench::findVariant("fused")->promote(getOperation()).slotsPromoted);
    if (onlyOps != 0 && ops != onlyOps)
      return;
    plantedWork(static_cast<uint64_t>((linear + quadratic * slots) * slots));
    if (time == 0)
      return;
    auto end = start + (Clock::now() - start) * (1 + time / 100);
    while (Clock::now() < end)
      plantedWork(100);
  }

  Option<double> time{*this, "time", llvm::cl::init(0)};
  Option<double> linear{*this, "linear", llvm::cl::init(0)};
  Option<double> quadratic{*this, "quadratic", llvm::cl::init(0)};
  Option<uint64_t> onlyOps{*this, "only-ops", llvm::cl::init(0)};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "planted", "1",
          [] { PassRegistration<PlantedPass>(); }};
}
