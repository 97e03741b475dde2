// Builds the commands that reproduce, bisect and accept a regression.

#include "bench/history/NextSteps.h"
#include "bench/analysis/Reproduce.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace slotbench;

/// Where a bisection keeps its results of the last good commit.
static constexpr StringLiteral kGoodFolder = "slotbench-good";

/// Of the changes that one commit caused, returns the best one to reproduce. It
/// avoids growth exponents and time or memory limits, then prefers a noise-free
/// metric, then the largest rise.
static const Event::Member &clearestOf(ArrayRef<Event::Member> members) {
  return *std::ranges::max_element(
      members, {}, [](const Event::Member &member) {
        const auto &[series, shift] = member;
        bool isCurve = series->kind == Series::Kind::Exponent;
        bool isLimit = series->kind == Series::Kind::Limit;
        return std::tuple(!isCurve && !isLimit, !series->isNoisy(),
                          shift->before > 0 ? shift->after / shift->before
                                            : HUGE_VAL);
      });
}

static CellsToMeasure cellsOf(const Series &series, const History &history) {
  std::set<uint64_t> sizes;
  for (const Series &other : history.series)
    if (other.kind != Series::Kind::Exponent &&
        other.cell.workload == series.cell.workload &&
        other.cell.variant == series.cell.variant &&
        (series.kind == Series::Kind::Exponent || other.cell == series.cell))
      sizes.insert(other.cell.slots);
  return {series.recipe,
          series.cell.workload,
          {sizes.begin(), sizes.end()},
          series.metric};
}

/// Returns a `git bisect` script. It measures the good commit again, since the
/// saved results may be from another machine. Exit code 125 skips a commit.
static std::string bisectCommand(const Event &event, const Rerun &rerun,
                                 const CellsToMeasure &cells, bool isNoisy) {
  std::string good = event.lastGood->shortCommit();
  std::string step = "sh -c \"$BUILD\" || exit 125; " +
                     runAndCompareCommand(rerun, cells, kGoodFolder);
  // Skip a commit whose result is inconclusive: it may be the first bad one.
  if (isNoisy)
    step += " && { " +
            shellCommand({rerun.program, "compare", kGoodFolder.str(),
                          kScratchFolder.str(), "--fail-on", "inconclusive"}) +
            " >/dev/null || exit 125; }";
  return join_items(
      " &&\n",
      shellCommand({"git", "bisect", "start", event.end->shortCommit(), good}),
      shellCommand({"git", "checkout", good}) + " && sh -c \"${BUILD:?}\"",
      runCommand(rerun, cells, kGoodFolder),
      "BUILD=$BUILD " +
          shellCommand({"git", "bisect", "run", "sh", "-c", step}),
      "git bisect reset");
}

std::vector<NextStep> slotbench::nextStepsAfter(const Event &event,
                                                const History &history,
                                                StringRef program) {
  CommandFolder folder(history.newest, program);
  Rerun rerun{folder.program, history.newest.sharedArguments,
              history.newest.thresholds};
  const Series &series = *clearestOf(event.members).series;
  CellsToMeasure cells = cellsOf(series, history);

  std::vector<NextStep> steps;
  if (!cells.recipe.variant.empty()) {
    steps.push_back({formatv("To reproduce it, run in {0}:", folder.path),
                     runAndCompareCommand(rerun, cells,
                                          folder.spell(event.lastGood->path))});
    if (event.lastGood->commit != event.end->commit)
      steps.push_back(
          {"To bisect it there, first set BUILD to the command that "
           "builds what is measured:",
           bisectCommand(event, rerun, cells, series.isNoisy())});
  }
  steps.push_back(
      {formatv(
           "Only if the cost is intended, accept it. That fixes nothing: the "
           "check stops failing for it. Run {0}:",
           steps.empty() ? "in " + folder.path : "there"),
       shellCommand({folder.program, "history", "accept",
                     event.firstBad->shortCommit(), "--store",
                     folder.spell(history.store.getFolder())})});
  return steps;
}
