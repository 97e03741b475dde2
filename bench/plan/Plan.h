// What to measure: a suite file, with the command line's choices applied. A
// cell is one workload (a source of IR) at one size under one variant (a pass,
// pipeline or tool).

#ifndef SLOTBENCH_PLAN_PLAN_H
#define SLOTBENCH_PLAN_PLAN_H

#include "bench/plan/MemoryLimit.h"
#include "bench/plan/Probes.h"
#include "bench/plan/VariantSpec.h"
#include "bench/plan/Workload.h"
#include "bench/results/Thresholds.h"
#include "bench/support/Process.h"

namespace slotbench {

/// The cells of one workload: each size under each variant. They are compared
/// and fitted together, so a group is never split between machines.
struct CellGroup {
  Workload workload;
  /// Ascending. A file has the one size 0: its slots are counted on loading.
  std::vector<uint64_t> sizes;
  std::vector<VariantSpec> variants;
};

struct Plan {
  std::vector<CellGroup> groups;
  /// Some of `metricNames()`, in that order.
  std::vector<std::string> metrics = {"time", "memory"};
  /// The limits of each child process.
  Limits limits = {/*timeoutSeconds=*/60, defaultMemoryLimit()};
  Plugins plugins;
  Thresholds thresholds;
  /// How many processes time each cell. A slow cell gets fewer: sampling stops
  /// once the cell has taken `cellSeconds`.
  unsigned samples = 5;
  double cellSeconds = 10;
  /// Whether each timed iteration gets freshly parsed IR, as in mlir-opt, or a
  /// clone. A clone is denser in memory, which makes MLIR's mem2reg up to a
  /// quarter quicker. So `run` parses, to time what mlir-opt would see. `ab`
  /// needs only a ratio, and uses clones, which are ten times quicker to make.
  bool timesParsedIr = false;
};

/// The options that all commands with workloads share. What is left empty comes
/// from the suite.
struct PlanOptions {
  std::string suite;
  std::vector<std::string> families;
  std::vector<uint64_t> slots;
  std::optional<uint64_t> seed;
  std::string dialect;
  std::vector<std::string> settings;
  std::vector<std::string> inputs;
  std::vector<std::string> shapes;
  std::vector<std::string> generators;
  std::string setup;
  std::string name;

  std::vector<std::string> variants;
  std::vector<std::string> metrics;
  std::optional<double> timeoutSeconds;
  std::string memoryLimit;
  std::optional<unsigned> samples;
  Plugins plugins;

  /// The built-in suite that runs if no option names a workload.
  std::string defaultSuite = "default";
  /// The sizes and variants of workloads for which nothing else names any.
  std::vector<uint64_t> defaultSizes = {64, 256, 1024};
  std::vector<std::string> defaultVariants = {"upstream", "fused"};

  bool namesWorkloads() const;
  /// Forgets the suite and all that `namesWorkloads` looks at.
  void clearWorkloads();
};

/// Builds the plan. Checks every name, number and path, but opens no IR file.
llvm::Expected<Plan> makePlan(const PlanOptions &options);

/// The options that give another command the plugins and limits of `plan`.
std::vector<std::string> sharedArguments(const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_PLAN_H
