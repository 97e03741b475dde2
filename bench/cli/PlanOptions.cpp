// Binds the options that several commands share to the fields of `PlanOptions`.

#include "bench/cli/PlanOptions.h"

using namespace slotbench;

void slotbench::declareWorkloadOptions(CLI::App &app, PlanOptions &plan) {
  addOption(app, "--suite", "NAME|FILE", plan.suite,
            "A built-in suite, or a suite file");
  addOption(app, "--family", "F", plan.families,
            "Families to generate; with --suite, the ones to keep");
  addOption(app, "--slots,--size", "N", plan.slots,
            "Sizes of the generated programs");
  addOption(app, "--seed", "S", plan.seed, "Seed of the generated programs");
  addOption(app, "--dialect", "D", plan.dialect,
            "Dialect of the generated slots: llvm or memref");
  addOption(app, "--set", "KEY=VALUE", plan.settings, "A family's parameter");
  addOption(app, "--input", "FILE_OR_FOLDER", plan.inputs,
            "Files of IR (.mlir, .mlirbc, .ll, .bc), or Jinja templates "
            "(.mlir.j2) in which n is the size");
  addOption(app, "--shape", "NAME", plan.shapes,
            "Built-in templates, from `slotbench list`");
  addOption(app, "--generator", "COMMAND", plan.generators,
            "Programs that print IR; {n} in their words is the size");
  addOption(app, "--setup", "PASSES", plan.setup,
            "A pipeline to run before promotion, timed on its own");
  addOption(app, "--name", "NAME", plan.name,
            "What results call the workload, if not its family or file");
  addOption(app, "--load-pass-plugin", "FILE", plan.plugins.passes,
            "A library of passes, for pipeline: variants");
  addOption(app, "--load-dialect-plugin", "FILE", plan.plugins.dialects,
            "A library of dialects that inputs or passes use");
  addOption(app, "--timeout", "SECONDS", plan.timeoutSeconds,
            "Time limit of each process");
  addOption(app, "--memory-limit", "SIZE", plan.memoryLimit,
            "Memory limit of each process, such as 512M or 4G");
}

void slotbench::declareVariantOption(CLI::App &app, PlanOptions &plan) {
  addOption(app, "--variant", "V", plan.variants,
            "NAME, NAME@DIR, LABEL=pipeline:PASSES or LABEL=tool:COMMAND");
}

void slotbench::declareMetricOption(CLI::App &app, PlanOptions &plan) {
  allowOnly(addOption(app, "--metric", "M", plan.metrics, "What to measure"),
            metricNames());
}

void slotbench::declareSingleVariant(CLI::App &app, std::string &spelling) {
  require(addOption(
      app, "VARIANT", "", spelling,
      "NAME, pipeline:PASSES or tool:COMMAND, with or without LABEL="));
}

std::string slotbench::labelSingleVariant(llvm::StringRef spelling) {
  llvm::StringRef text = spelling.trim();
  bool lacksLabel = text.starts_with("pipeline:") || text.starts_with("tool:");
  return lacksLabel ? (text.split(':').first + "=" + text).str() : text.str();
}
