// Runs a pass or pipeline on a module, and gives each way of failing a status.

#include "bench/worker/Tasks.h"
#include "bench/ir/Functions.h"
#include "bench/ir/LargeStack.h"

#include "llvm/Support/BuryPointer.h"

#include <ctime>

using namespace llvm;
using namespace slotbench;

bool slotbench::recordFailure(Error error, Status status, Sample &sample) {
  if (!error)
    return false;
  sample.status = status;
  sample.message = toString(std::move(error));
  sample.values = {};
  sample.passes.clear();
  return true;
}

static void recordStats(const PromotionStats &stats, Sample &sample) {
  sample.values[Metric::SlotsPromoted] = stats.slotsPromoted;
  sample.values[Metric::ArgsAdded] = stats.argumentsAdded;
  if (stats.greedy)
    sample.driver = {stats.greedy->converged, stats.greedy->changed,
                     stats.greedy->erasedAllAllocators};
}

void slotbench::timeFunctions(mlir::ModuleOp module, const VariantSpec &variant,
                              Sample &sample) {
  IrFunctions functions(module);
  std::vector<IrFunctionCost> costs = functions.describe();
  size_t current = 0;
  CreatedPromoter promoter = createPromoter(
      variant, module, [&] { return functions.isolate(current); });
  if (recordFailure(promoter.takeError(), Status::Unsupported, sample))
    return;
  auto timeOne = [&](size_t index) {
    current = index;
    (*promoter)->reset();
    std::clock_t start = std::clock();
    // A function that a pass refuses on its own keeps a time of zero.
    if (!errorToBool((*promoter)->promote()))
      costs[index].nanoseconds =
          double(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
  };
  for (size_t index : seq(costs.size()))
    timeOne(index);
  // The first timings included dynamic linking and page faults, so the chosen
  // functions are timed again, unless they were slow enough to hide that.
  constexpr double longNanoseconds = 1e8;
  for (size_t index : pickFunctions(costs, /*top=*/10, /*spread=*/40)) {
    if (costs[index].nanoseconds < longNanoseconds)
      timeOne(index);
    if (costs[index].nanoseconds > 0)
      sample.irFunctions.push_back(costs[index]);
  }
}

void slotbench::verifyEachPass(mlir::ModuleOp module,
                               const VariantSpec &variant, Sample &sample) {
  CreatedPromoter created = createPromoter(variant, module);
  if (recordFailure(created.takeError(), Status::Unsupported, sample))
    return;
  Promoter &promoter = **created;
  BuryPointer(std::move(*created));
  std::vector<std::string> steps = promoter.splitIntoSteps();
  promoter.reset();
  for (auto [index, name] : enumerate(steps))
    if (recordFailure(promoter.runStep(index), Status::Crash, sample) ||
        recordFailure(promoter.verify(), Status::InvalidIr, sample)) {
      sample.failedPass = name;
      return;
    }
}

void slotbench::measureModule(mlir::ModuleOp module, ModuleSource source,
                              const VariantSpec &variant, ProbeFunction probe,
                              double seconds, Sample &sample) {
  auto createAnother = [&]() -> CreatedPromoter {
    if (!source)
      return createPromoter(variant, module);
    // The first `Promoter` got `module` from `source`, and has freed `module`.
    mlir::ModuleOp fresh;
    onLargeStack([&] { fresh = source().release(); });
    return createPromoter(variant, fresh, [fresh] { return fresh; });
  };
  CreatedPromoter created = createPromoter(
      variant, module, source ? ModuleSource(std::ref(source)) : nullptr);
  if (recordFailure(created.takeError(), Status::Unsupported, sample))
    return;
  Promoter &promoter = **created;
  BuryPointer(std::move(*created));
  if (recordFailure(probe({promoter, sample, seconds, createAnother}),
                    Status::Crash, sample) ||
      recordFailure(promoter.verify(), Status::InvalidIr, sample))
    return;
  recordOutput(promoter.count(), sample);
  if (std::optional<PromotionStats> stats = promoter.stats())
    recordStats(*stats, sample);
}
