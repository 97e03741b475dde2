// Binds the shared options to PlanOptions.

#include "bench/cli/PlanOptions.h"

using namespace slotbench;

void slotbench::declareWorkloadOptions(Options &options, PlanOptions &plan) {
  options.add("--suite", "NAME|FILE", plan.suite,
              "A built-in suite, or a suite file");
  options.add("--family", "F", plan.families,
              "Families to generate; with --suite, the ones to keep");
  options.add("--slots,--size", "N", plan.slots,
              "Sizes of the generated programs");
  options.add("--seed", "S", plan.seed, "Seed of the generated programs");
  options.add("--dialect", "D", plan.dialect,
              "Dialect of the generated slots: llvm or memref");
  options.add("--set", "KEY=VALUE", plan.settings, "A family's parameter");
  options.add("--input", "FILE_OR_FOLDER", plan.inputs,
              "Files of IR (.mlir, .mlirbc, .ll, .bc), or Jinja templates "
              "(.mlir.j2) in which n is the size");
  options.add("--shape", "NAME", plan.shapes,
              "Built-in templates, from `slotbench list`");
  options.add("--generator", "COMMAND", plan.generators,
              "Programs that print IR; {n} in their words is the size");
  options.add("--setup", "PASSES", plan.setup,
              "A pipeline to run before promotion, timed on its own");
  options.add("--name", "NAME", plan.name,
              "What results call the workload, if not its family or file");
  options.add("--load-pass-plugin", "FILE", plan.plugins.passes,
              "A library of passes, for pipeline: variants");
  options.add("--load-dialect-plugin", "FILE", plan.plugins.dialects,
              "A library of dialects that inputs or passes use");
  options.add("--timeout", "SECONDS", plan.timeoutSeconds,
              "Time limit of each process");
  options.add("--memory-limit", "SIZE", plan.memoryLimit,
              "Memory limit of each process, such as 512M or 4G");
}

void slotbench::declareVariantOption(Options &options, PlanOptions &plan) {
  options.add("--variant", "V", plan.variants,
              "NAME, NAME@DIR, LABEL=pipeline:PASSES or LABEL=tool:COMMAND");
}

void slotbench::declareMetricOption(Options &options, PlanOptions &plan) {
  options.add("--metric", "M", plan.metrics, "What to measure")
      .choices(metricNames());
}

void slotbench::declareLoneVariant(Options &options, std::string &spelling) {
  options
      .add("VARIANT", "", spelling,
           "NAME, pipeline:PASSES or tool:COMMAND, with or without LABEL=")
      .required();
}

std::string slotbench::labelLoneVariant(llvm::StringRef spelling) {
  llvm::StringRef text = spelling.trim();
  bool lacksLabel = text.starts_with("pipeline:") || text.starts_with("tool:");
  return lacksLabel ? (text.split(':').first + "=" + text).str() : text.str();
}
