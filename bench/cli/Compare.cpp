// `slotbench compare`: compares two results files, and fails on a regression.

#include "bench/analysis/Compare.h"
#include "bench/cli/VerdictOptions.h"
#include "bench/plan/Plan.h"
#include "bench/results/ResultsFile.h"

using namespace llvm;
using namespace slotbench;

Outcome slotbench::compareCommand(CLI::App &app) {
  CompareOptions compare;
  std::string newPath, suite;
  VerdictOptions output;
  require(addOption(app, "BASE", "", compare.basePath,
                    "Results, their folder, or a plain Google Benchmark file"));
  require(
      addOption(app, "NEW", "", newPath, "The results to judge against BASE"));
  output.declare(app);
  declareThresholdOption(app, compare.everywhere);
  addOption(app, "--suite", "NAME|FILE", suite,
            "Take thresholds from this suite, not from the results");
  addFlag(app, "--partial", compare.partial,
          "Let NEW lack cells and metrics that BASE has");
  addExample(app, "slotbench compare results-main results-patch");
  addExample(app, "slotbench compare base.json new.json --format markdown");
  parseOptions(app);

  if (!suite.empty())
    compare.thresholds = orExit(makePlan({.suite = suite})).thresholds;
  std::vector<std::string> paths = {compare.basePath, newPath};
  std::vector<Results> sides = orExit(readAllResults(paths));
  for (auto [path, side] : zip_equal(paths, sides))
    if (side.samples.empty())
      exitWith(fail("{0}: the results have no measurements", path));

  compare.program = getArguments().front();
  std::string title = newPath + " against " + compare.basePath;
  Expected<Verdict> verdict = compareRuns(sides.front(), sides.back(), compare);
  if (!verdict)
    exitWith(fail("{0}: {1}", title, toString(verdict.takeError())));
  verdict->title = title;
  return output.print(*verdict);
}
