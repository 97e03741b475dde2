// From a cell's recipe back to arguments.

#include "bench/analysis/Reproduce.h"
#include "bench/plan/Probes.h"
#include "bench/plan/Recipe.h"
#include "bench/support/Shell.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

using Arguments = std::vector<std::string>;

/// The value of `--metric` that measures what `finding` is about.
static std::string metricOptionOf(const Finding &finding) {
  for (const Probe &probe : kProbes)
    if (probe.figure == finding.metric)
      return probe.name.str();
  return "memory"; // It has the other figures, and the output's quality.
}

static void addWorkload(Arguments &arguments, ArrayRef<CellPair> cells,
                        const Finding &finding, const Rerun &rerun) {
  const Recipe &recipe = cells.front().latest().sample->recipe;
  std::vector<uint64_t> sizes;
  for (const CellPair &pair : cells)
    sizes.push_back(pair.latest().cell.slots);
  append_range(arguments, workloadArguments(recipe, sizes));
  const std::string &name = cells.front().latest().cell.workload;
  if (name != recipe.family && name != sys::path::filename(recipe.input))
    append_values(arguments, "--name", name);
  append_values(arguments, "--metric", metricOptionOf(finding));
  append_range(arguments, rerun.options);
}

/// All that were set, so that the command also passes once the gate would.
static void addThresholds(Arguments &arguments, const CellPair &cell,
                          const Rerun &rerun) {
  for (const std::string &value :
       spellThresholds(cell.thresholdsIn(rerun.thresholds)))
    append_values(arguments, "--threshold", value);
}

Reproducer slotbench::reproduceByAb(Rerun rerun) {
  return [rerun = std::move(rerun)](ArrayRef<CellPair> cells,
                                    const Finding &finding) {
    Arguments arguments = {rerun.program, "ab",
                           cells.front().before->sample->recipe.variant,
                           cells.front().latest().sample->recipe.variant};
    addWorkload(arguments, cells, finding, rerun);
    addThresholds(arguments, cells.front(), rerun);
    return shellCommand(arguments);
  };
}

Reproducer slotbench::reproduceByCompare(Rerun rerun, std::string basePath) {
  return [rerun = std::move(rerun), basePath = std::move(basePath)](
             ArrayRef<CellPair> cells, const Finding &finding) -> std::string {
    const Recipe &recipe = cells.front().latest().sample->recipe;
    if (recipe.variant.empty())
      return "";
    Arguments run = {rerun.program, "run", "--variant", recipe.variant};
    addWorkload(run, cells, finding, rerun);
    append_values(run, "-o", kScratchFolder.str(), "--overwrite");
    Arguments compare = {rerun.program, "compare", basePath,
                         kScratchFolder.str(), "--partial"};
    addThresholds(compare, cells.front(), rerun);
    return shellCommand(run) + " && " + shellCommand(compare);
  };
}
