// Prepares and measures a module, and gives each way of failing its status.

#include "bench/worker/Tasks.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace slotbench;

/// Returns whether `error` is one, and if so records it.
static bool failed(Error error, Status status, Sample &sample) {
  if (!error)
    return false;
  sample.status = status;
  sample.message = toString(std::move(error));
  sample.values = {};
  return true;
}

static void recordOutput(const IrCounts &counts, Sample &sample) {
  sample.values[Metric::SlotsLeft] = counts.slots;
  sample.values[Metric::BlockArgs] = counts.blockArguments;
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
  recordOutput(counts, sample);
}

void slotbench::tryVariant(mlir::ModuleOp module, const VariantSpec &variant,
                           Sample &sample) {
  failed(createPromoter(variant, module).takeError(), Status::Unsupported,
         sample);
}

void slotbench::measureModule(mlir::ModuleOp module, ModuleSource source,
                              const VariantSpec &variant, ProbeFunction probe,
                              double seconds, Sample &sample) {
  Expected<std::unique_ptr<Promoter>> created =
      createPromoter(variant, module, std::move(source));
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
