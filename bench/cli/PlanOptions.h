// Declares the options that all commands with workloads share.

#ifndef SLOTBENCH_CLI_PLANOPTIONS_H
#define SLOTBENCH_CLI_PLANOPTIONS_H

#include "bench/cli/CommandLine.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// Declares the options that choose workloads, plugins and limits.
void declareWorkloadOptions(CLI::App &app, PlanOptions &plan);
void declareVariantOption(CLI::App &app, PlanOptions &plan);
void declareMetricOption(CLI::App &app, PlanOptions &plan);

/// Declares the argument of a command that takes a single variant.
void declareSingleVariant(CLI::App &app, std::string &spelling);

/// Gives an unlabelled pipeline or tool the label "pipeline" or "tool". A
/// command that takes one variant has no need to make the user name it.
std::string labelSingleVariant(llvm::StringRef spelling);

} // namespace slotbench

#endif // SLOTBENCH_CLI_PLANOPTIONS_H
