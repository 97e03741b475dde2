// Prepares and measures a module, and gives each way of failing its status.

#include "bench/worker/Tasks.h"
#include "bench/ir/Functions.h"
#include "bench/ir/LargeStack.h"

#include "llvm/Support/BuryPointer.h"

#include <ctime>

using namespace llvm;
using namespace slotbench;

/// Returns whether `error` is one, and if so records it.
static bool failed(Error error, Status status, Sample &sample) {
  if (!error)
    return false;
  sample.status = status;
  sample.message = toString(std::move(error));
  sample.values = {};
  sample.passes.clear();
  return true;
}

static void recordOutput(const IrCounts &counts, Sample &sample) {
  sample.values[Metric::SlotsLeft] = counts.slots;
  sample.values[Metric::BlockArgs] = counts.blockArguments;
  sample.values[Metric::BytesLeft] = counts.slotBytes;
  sample.values[Metric::OpsLeft] = counts.ops;
}

static void recordStats(const PromotionStats &stats, Sample &sample) {
  sample.values[Metric::SlotsPromoted] = stats.slotsPromoted;
  sample.values[Metric::ArgsAdded] = stats.argumentsAdded;
  if (stats.greedy)
    sample.driver = {stats.greedy->converged, stats.greedy->changed,
                     stats.greedy->erasedAllAllocators};
}

mlir::ModuleOp slotbench::readInput(StringRef bytes, InputFormat format,
                                    StringRef name, mlir::MLIRContext &context,
                                    Sample &sample) {
  Expected<OwnedModule> module = parseModule(bytes, format, name, context);
  if (failed(module.takeError(), Status::Unsupported, sample))
    return nullptr;
  return module->release();
}

void slotbench::prepareModule(mlir::ModuleOp module, StringRef setup,
                              Sample &sample) {
  if (failed(verifyModule(module), Status::InvalidIr, sample))
    return;
  if (!setup.empty()) {
    Expected<double> seconds = runPipeline(setup, module);
    if (failed(seconds.takeError(), Status::Crash, sample) ||
        failed(verifyModule(module), Status::InvalidIr, sample))
      return;
    sample.values[Metric::SetupTime] = *seconds * 1e9;
  }
  IrCounts counts = countIr(module);
  sample.values[Metric::Ops] = counts.ops;
  sample.values[Metric::SlotBytes] = counts.slotBytes;
  recordOutput(counts, sample);
}

void slotbench::countGenericModule(mlir::ModuleOp module, Sample &sample) {
  IrCounts counts = countIr(module);
  sample.values[Metric::Ops] = counts.ops;
  recordOutput(counts, sample);
  // The types of an unknown dialect have no size.
  sample.values[Metric::BytesLeft].reset();
}

static std::vector<IrFunctionCost> describeAll(const IrFunctions &functions) {
  std::vector<IrFunctionCost> costs;
  for (size_t index = 0; functions.size() > 1 && index < functions.size();
       ++index)
    costs.push_back(functions.describe(index));
  return costs;
}

void slotbench::emitFunctions(mlir::ModuleOp module, raw_ostream &out,
                              Sample &sample) {
  IrFunctions functions(module);
  std::vector<IrFunctionCost> costs = describeAll(functions);
  for (size_t index : pickFunctions(costs, /*top=*/10, /*spread=*/6)) {
    sample.irFunctions.push_back(costs[index]);
    onLargeStack([&] {
      functions.isolate(index)->print(out,
                                      mlir::OpPrintingFlags().assumeVerified());
    });
    out << '\0';
  }
}

void slotbench::timeFunctions(mlir::ModuleOp module, const VariantSpec &variant,
                              Sample &sample) {
  IrFunctions functions(module);
  std::vector<IrFunctionCost> costs = describeAll(functions);
  size_t current = 0;
  CreatedPromoter promoter = createPromoter(
      variant, module, [&] { return functions.isolate(current); });
  if (failed(promoter.takeError(), Status::Unsupported, sample))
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
  // The first runs also bound symbols and paged code in.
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
  if (failed(created.takeError(), Status::Unsupported, sample))
    return;
  Promoter &promoter = **created;
  BuryPointer(std::move(*created));
  std::vector<std::string> steps = promoter.splitIntoSteps();
  promoter.reset();
  for (auto [index, name] : enumerate(steps))
    if (failed(promoter.runStep(index), Status::Crash, sample) ||
        failed(promoter.verify(), Status::InvalidIr, sample)) {
      sample.failedPass = name;
      return;
    }
}

void slotbench::tryVariant(mlir::ModuleOp module, const VariantSpec &variant,
                           Sample &sample) {
  failed(createPromoter(variant, module).takeError(), Status::Unsupported,
         sample);
}

void slotbench::measureModule(mlir::ModuleOp module, ModuleSource source,
                              const VariantSpec &variant, ProbeFunction probe,
                              double seconds, Sample &sample) {
  CreatedPromoter created = createPromoter(variant, module, std::move(source));
  if (failed(created.takeError(), Status::Unsupported, sample))
    return;
  Promoter &promoter = **created;
  BuryPointer(std::move(*created));
  if (failed(probe({promoter, sample, seconds}), Status::Crash, sample) ||
      failed(promoter.verify(), Status::InvalidIr, sample))
    return;
  recordOutput(promoter.count(), sample);
  if (std::optional<PromotionStats> stats = promoter.stats())
    recordStats(*stats, sample);
}
