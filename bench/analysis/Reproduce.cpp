// From a cell's recipe back to arguments.

#include "bench/analysis/Reproduce.h"
#include "bench/plan/Probes.h"
#include "bench/plan/Recipe.h"
#include "bench/support/Shell.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

using Arguments = std::vector<std::string>;

CommandFolder::CommandFolder(const Context &run, StringRef calledAs) {
  SmallString<128> current;
  if (sys::fs::current_path(current))
    current = ".";
  path = sys::fs::is_directory(run.directory) ? run.directory
                                              : current.str().str();
  // The shell finds a bare name from any folder.
  program = calledAs.contains('/') ? spell(calledAs) : calledAs.str();
}

std::string CommandFolder::spell(StringRef typed) const {
  SmallString<128> spelled(typed);
  if (sys::fs::equivalent(path, ".") || sys::fs::make_absolute(spelled))
    return typed.str();
  return spelled.str().str();
}

/// The value of `--metric` that measures `metric`.
static std::string metricOptionOf(Metric metric) {
  for (const Probe &probe : kProbes)
    if (probe.figure == metric)
      return probe.name.str();
  return "memory"; // It has the other figures, and the output's quality.
}

static CellsToMeasure cellsOf(ArrayRef<CellPair> pairs,
                              const Finding &finding) {
  const CellSummary &first = pairs.front().latest();
  CellsToMeasure cells{
      first.sample->recipe, first.cell.workload, {}, finding.metric};
  for (const CellPair &pair : pairs)
    cells.sizes.push_back(pair.latest().cell.slots);
  return cells;
}

static void addWorkload(Arguments &arguments, const CellsToMeasure &cells,
                        const Rerun &rerun) {
  const auto &[recipe, name, sizes, metric] = cells;
  append_range(arguments, workloadArguments(recipe, sizes));
  if (name != recipe.family && name != sys::path::filename(recipe.input))
    append_values(arguments, "--name", name);
  append_values(arguments, "--metric", metricOptionOf(metric));
  append_range(arguments, rerun.options);
}

/// All that were set, so that the command also passes once the gate would.
static void addThresholds(Arguments &arguments, const CellsToMeasure &cells,
                          const Rerun &rerun) {
  for (const std::string &value : spellThresholds(
           rerun.thresholds.of(cells.workload, cells.recipe.family)))
    append_values(arguments, "--threshold", value);
}

std::string slotbench::runCommand(const Rerun &rerun,
                                  const CellsToMeasure &cells,
                                  StringRef folder) {
  Arguments run = {rerun.program, "run", "--variant", cells.recipe.variant};
  addWorkload(run, cells, rerun);
  append_values(run, "--no-report", "-o", folder.str(), "--overwrite");
  return shellCommand(run);
}

std::string slotbench::runAndCompareCommand(const Rerun &rerun,
                                            const CellsToMeasure &cells,
                                            StringRef basePath) {
  Arguments compare = {rerun.program, "compare", basePath.str(),
                       kScratchFolder.str(), "--partial"};
  addThresholds(compare, cells, rerun);
  return runCommand(rerun, cells, kScratchFolder) + " && " +
         shellCommand(compare);
}

std::optional<NextStep> slotbench::repeatRun(const Context &run) {
  if (run.command.empty())
    return std::nullopt;
  std::string folder = run.directory.empty()
                           ? "the folder that it was started in"
                           : run.directory;
  Arguments words =
      expectedToOptional(splitCommand(run.command)).value_or(Arguments());
  if (words.size() < 2 || (words[1] != "run" && words[1] != "ab"))
    return NextStep{"These results were made by this command:", run.command};
  erase_if(words, [](StringRef word) {
    return word == "--resume" || word == "--overwrite";
  });
  // The last `-o` counts.
  append_values(words, "-o", kScratchFolder.str(), "--overwrite");
  return NextStep{formatv("To measure it all again, run in {0}:", folder),
                  shellCommand(words)};
}

Reproducer slotbench::reproduceByAb(Rerun rerun) {
  return [rerun = std::move(rerun)](ArrayRef<CellPair> pairs,
                                    const Finding &finding) {
    CellsToMeasure cells = cellsOf(pairs, finding);
    Arguments arguments = {rerun.program, "ab",
                           pairs.front().before->sample->recipe.variant,
                           cells.recipe.variant};
    addWorkload(arguments, cells, rerun);
    addThresholds(arguments, cells, rerun);
    return shellCommand(arguments);
  };
}

Reproducer slotbench::reproduceByCompare(Rerun rerun, std::string basePath) {
  return [rerun = std::move(rerun), basePath = std::move(basePath)](
             ArrayRef<CellPair> pairs, const Finding &finding) -> std::string {
    CellsToMeasure cells = cellsOf(pairs, finding);
    if (cells.recipe.variant.empty())
      return "";
    return runAndCompareCommand(rerun, cells, basePath);
  };
}
