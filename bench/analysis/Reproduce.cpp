// Turns the options recorded with a measurement back into a command line.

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

static std::string metricOptionOf(Metric metric) {
  for (const Probe &probe : kProbes)
    if (probe.figure == metric)
      return probe.name.str();
  // Metrics with no `--metric` value of their own come with `--metric memory`.
  return "memory";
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

/// Adds every threshold that was set, so that the printed command judges as the
/// original comparison did.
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
  // If the command has an `-o` already, this later one overrides it.
  append_values(words, "-o", kScratchFolder.str(), "--overwrite");
  return NextStep{formatv("To measure it all again, run in {0}:", folder),
                  shellCommand(words)};
}

std::string slotbench::reproduceCommand(const Rerun &rerun,
                                        ArrayRef<CellPair> pairs,
                                        Metric metric) {
  const CellSummary &first = pairs.front().latest();
  CellsToMeasure cells{first.sample->recipe, first.cell.workload, {}, metric};
  if (cells.recipe.variant.empty())
    return "";
  for (const CellPair &pair : pairs)
    cells.sizes.push_back(pair.latest().cell.slots);
  if (rerun.basePath)
    return runAndCompareCommand(rerun, cells, *rerun.basePath);
  Arguments arguments = {rerun.program, "ab",
                         pairs.front().before->sample->recipe.variant,
                         cells.recipe.variant};
  addWorkload(arguments, cells, rerun);
  addThresholds(arguments, cells, rerun);
  return shellCommand(arguments);
}
