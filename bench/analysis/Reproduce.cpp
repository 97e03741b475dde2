// From a cell's recipe back to arguments.

#include "bench/analysis/Reproduce.h"
#include "bench/plan/Probes.h"
#include "bench/support/Shell.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

using Arguments = std::vector<std::string>;

static constexpr const char *kScratchFolder = "slotbench-repro";

/// The value of `--metric` that measures what `finding` is about.
static std::string metricOptionOf(const Finding &finding) {
  for (const Probe &probe : kProbes)
    if (probe.figure == finding.metric)
      return probe.name.str();
  return "memory"; // It has the other figures, and the output's quality.
}

static void addWorkload(Arguments &arguments, ArrayRef<CellPair> cells,
                        const Finding &finding, const Context &context) {
  const Recipe &recipe = cells.front().latest().sample->recipe;
  auto add = [&](const char *option, const std::string &value) {
    if (!value.empty())
      append_values(arguments, option, value);
  };
  add("--input", recipe.input);
  if (!recipe.family.empty()) {
    append_values(arguments, "--family", recipe.family, "--slots");
    for (const CellPair &pair : cells)
      arguments.push_back(std::to_string(pair.latest().cell.slots));
    add("--seed", std::to_string(recipe.seed));
    add("--dialect", recipe.dialect);
  }
  for (const std::string &setting : recipe.settings)
    add("--set", setting);
  add("--setup", recipe.setup);
  const std::string &name = cells.front().latest().cell.workload;
  if (name != recipe.family && name != sys::path::filename(recipe.input))
    add("--name", name);
  add("--metric", metricOptionOf(finding));
  append_range(arguments, context.sharedArguments);
}

static void addThreshold(Arguments &arguments, const Finding &finding) {
  const MetricInfo &info = infoOf(finding.metric);
  if (finding.aspect != Aspect::Value || !info.isCost() || !finding.threshold)
    return;
  double percent = *finding.threshold * 100;
  if (std::abs(percent - info.defaultThresholdPercent) > 0.005)
    append_values(arguments, "--threshold", formatv("{0:F2}", percent).str());
}

Reproducer slotbench::reproduceByAb(const std::string &program,
                                    const Context &context) {
  return [&](ArrayRef<CellPair> cells, const Finding &finding) {
    Arguments arguments = {program, "ab",
                           cells.front().before->sample->recipe.variant,
                           cells.front().latest().sample->recipe.variant};
    addWorkload(arguments, cells, finding, context);
    addThreshold(arguments, finding);
    return shellCommand(arguments);
  };
}

Reproducer slotbench::reproduceByCompare(const std::string &program,
                                         const Context &context,
                                         const std::string &basePath) {
  return [&](ArrayRef<CellPair> cells, const Finding &finding) -> std::string {
    const Recipe &recipe = cells.front().latest().sample->recipe;
    if (recipe.variant.empty())
      return "";
    Arguments run = {program, "run", "--variant", recipe.variant};
    addWorkload(run, cells, finding, context);
    append_values(run, "-o", kScratchFolder, "--overwrite");
    Arguments compare = {program, "compare", basePath, kScratchFolder,
                         "--partial"};
    addThreshold(compare, finding);
    return shellCommand(run) + " && " + shellCommand(compare);
  };
}
