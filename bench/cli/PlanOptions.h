// Declares the options that all commands with workloads share.

#ifndef SLOTBENCH_CLI_PLANOPTIONS_H
#define SLOTBENCH_CLI_PLANOPTIONS_H

#include "bench/cli/CommandLine.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// WORKLOADS, the plugins, `--timeout` and `--memory-limit`.
void declareWorkloadOptions(CLI::App &app, PlanOptions &plan);
void declareVariantOption(CLI::App &app, PlanOptions &plan);
void declareMetricOption(CLI::App &app, PlanOptions &plan);

/// Declares the argument of a command that takes a single variant.
void declareLoneVariant(CLI::App &app, std::string &spelling);

/// One variant needs no label to tell it from others, so a pipeline or a tool
/// that has none is named after its kind.
std::string labelLoneVariant(llvm::StringRef spelling);

} // namespace slotbench

#endif // SLOTBENCH_CLI_PLANOPTIONS_H
