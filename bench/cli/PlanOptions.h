// Declares the options shared by the commands that take workloads (IR sources).

#ifndef SLOTBENCH_CLI_PLANOPTIONS_H
#define SLOTBENCH_CLI_PLANOPTIONS_H

#include "bench/cli/CommandLine.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// Declares the options that choose workloads, plugins and limits.
void declareWorkloadOptions(CLI::App &app, PlanOptions &plan);
void declareVariantOption(CLI::App &app, PlanOptions &plan);
void declareMetricOption(CLI::App &app, PlanOptions &plan);

/// Declares the argument that names the one pass, pipeline or tool to measure.
void declareSingleVariant(CLI::App &app, std::string &spelling);

/// Puts the label "pipeline=" or "tool=" before a `pipeline:` or `tool:`
/// argument that has none. With only one to measure, the user need not name it.
std::string labelSingleVariant(llvm::StringRef spelling);

} // namespace slotbench

#endif // SLOTBENCH_CLI_PLANOPTIONS_H
