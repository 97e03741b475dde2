// Declares the options that all commands with workloads share.

#ifndef SLOTBENCH_CLI_PLANOPTIONS_H
#define SLOTBENCH_CLI_PLANOPTIONS_H

#include "bench/cli/Options.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// WORKLOADS, the plugins, `--timeout` and `--memory-limit`.
void declareWorkloadOptions(Options &options, PlanOptions &plan);
void declareVariantOption(Options &options, PlanOptions &plan);
void declareMetricOption(Options &options, PlanOptions &plan);

} // namespace slotbench

#endif // SLOTBENCH_CLI_PLANOPTIONS_H
