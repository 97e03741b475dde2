// `slotbench compare`: the gate for two stored runs.

#include "bench/analysis/Compare.h"
#include "bench/cli/VerdictOptions.h"
#include "bench/plan/Plan.h"
#include "bench/results/ResultsFile.h"

using namespace llvm;
using namespace slotbench;

namespace {

class CompareCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    require(
        addOption(app, "BASE", "", compare.basePath,
                  "Results, their folder, or a plain Google Benchmark file"));
    require(addOption(app, "NEW", "", newPath,
                      "The results to judge against BASE"));
    output.declare(app);
    declareThresholdOption(app, compare.everywhere);
    addOption(app, "--suite", "NAME|FILE", suite,
              "Take thresholds from this suite, not from the results");
    addFlag(app, "--partial", compare.partial,
            "Let NEW lack cells and metrics that BASE has");
    addExample(app, "slotbench compare results-main results-patch");
    addExample(app, "slotbench compare base.json new.json --format markdown");
  }

  Expected<Outcome> run() override {
    if (!suite.empty()) {
      Expected<Plan> plan = makePlan({.suite = suite});
      if (!plan)
        return plan.takeError();
      compare.thresholds = plan->thresholds;
    }
    std::vector<std::string> paths = {compare.basePath, newPath};
    Expected<std::vector<Results>> sides = readAllResults(paths);
    if (!sides)
      return sides.takeError();
    for (auto [path, side] : zip_equal(paths, *sides))
      if (side.samples.empty())
        return fail("{0}: the results have no measurements", path);

    compare.program = getArguments().front();
    std::string title = newPath + " against " + compare.basePath;
    Expected<Verdict> verdict =
        compareRuns(sides->front(), sides->back(), compare);
    if (!verdict)
      return fail("{0}: {1}", title, toString(verdict.takeError()));
    verdict->title = title;
    return output.print(*verdict);
  }

private:
  std::string newPath;
  std::string suite;
  CompareOptions compare;
  VerdictOptions output;
};

} // namespace

std::unique_ptr<Command> slotbench::createCompare() {
  return std::make_unique<CompareCommand>();
}
