// `ab` compares two variants (passes or tools) on cells, each a workload at one
// size. Its first round is an ordinary run with one sample of each cell. Later
// rounds time the undecided cells again, in pairs of processes that run back to
// back, so that both meet the machine in the same state. The side that goes
// first alternates, so that going first favours neither.

#include "bench/ab/Ab.h"
#include "bench/analysis/PairedComparison.h"
#include "bench/measure/RunContext.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Clock.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"
#include "bench/support/Progress.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace slotbench;

static constexpr double kLeastBudgetSeconds = 25;
static constexpr double kBudgetSecondsPerCell = 2;
/// Times differ more between processes than between the iterations of one
/// process, so many short processes tell more than a few long ones.
static constexpr double kSecondsOfIterations = 0.015;

namespace {

struct PreparedCell {
  Input input;
  bool newGoesFirst = false;
};

} // namespace

static void addPair(PreparedCell &cell, const CellGroup &group,
                    const Plan &plan, PairedComparison &comparison) {
  cell.newGoesFirst = !cell.newGoesFirst;
  std::array<Sample, 2> sides;
  for (bool isNewSide : {cell.newGoesFirst, !cell.newGoesFirst})
    sides[isNewSide] = takeSample({cell.input, group.variants[isNewSide], plan,
                                   "time", kSecondsOfIterations});
  comparison.add(std::move(sides[0]), std::move(sides[1]));
}

/// Adds rounds to `comparison` until it wants no more or, with `failFast`, has
/// confirmed a regression.
static Error sampleInPairs(const Plan &plan, PairedComparison &comparison,
                           double budgetSeconds, bool failFast) {
  std::map<PairedComparison::Cell, PreparedCell> prepared;
  Progress progress(budgetSeconds);
  Clock::time_point began = Clock::now();
  for (unsigned number = 2;; ++number) {
    Clock::time_point start = Clock::now();
    std::vector<PairedComparison::Cell> round =
        comparison.nextRound(secondsSince(began) >= budgetSeconds);
    if (round.empty() || (failFast && comparison.hasConfirmedRegression()))
      return Error::success();
    for (const PairedComparison::Cell &cell : round) {
      progress.show(cell.first + "/" + Twine(cell.second));
      const CellGroup &group =
          *find_if(plan.groups, [&](const CellGroup &each) {
            return each.workload.name == cell.first;
          });
      auto [entry, isNew] = prepared.try_emplace(
          cell, PreparedCell{.newGoesFirst = prepared.size() % 2 == 0});
      if (isNew)
        if (Error error =
                prepareInput(group, group.workload.isFile() ? 0 : cell.second,
                             plan)
                    .moveInto(entry->second.input))
          return error;
      addPair(entry->second, group, plan, comparison);
    }
    progress.advance(secondsSince(start),
                     formatv("round {0}: {1} undecided", number,
                             formatPlural(round.size(), "cell")));
  }
}

static double defaultBudgetSeconds(const Plan &plan) {
  double seconds = 0;
  for (const CellGroup &group : plan.groups)
    seconds += kBudgetSecondsPerCell * double(group.sizes.size());
  return std::max(seconds, kLeastBudgetSeconds);
}

/// Returns a plan that measures each workload under two variants: the base,
/// then the new one.
static Expected<Plan> planBothSides(const AbOptions &options) {
  Expected<VariantSpec> base = parseVariant(options.baseSpelling);
  if (!base)
    return base.takeError();
  PlanOptions newSide = options.plan;
  newSide.defaultSuite = "ab";
  newSide.variants = {options.newSpelling};
  newSide.samples = 1;
  Expected<Plan> plan = makePlan(newSide);
  if (!plan)
    return plan;
  if (base->label == plan->groups.front().variants.front().label)
    base->label += "-base";
  for (CellGroup &group : plan->groups)
    group.variants.insert(group.variants.begin(), *base);
  plan->thresholds.overrideEverywhere(options.thresholds);
  return plan;
}

/// The first round finds which cells fail, and takes exact counts, such as of
/// instructions. Neither needs a second sample.
static Expected<Results> runFirstRound(const Plan &plan,
                                       const AbOptions &options, Oracle oracle,
                                       Context context) {
  const std::string &folder = options.folder;
  if (!folder.empty() && !options.overwrite &&
      sys::fs::exists(resultsPathIn(folder)))
    return fail("{0} holds earlier results; pass --overwrite to replace "
                "them, or another folder to -o",
                folder);
  Expected<Journal> journal =
      Journal::open(folder, std::move(context), EarlierResults::Overwrite);
  if (!journal)
    return journal.takeError();
  if (Error error = runPlan(plan, oracle, *journal).takeError())
    return error;
  return journal->finish();
}

Expected<Verdict> slotbench::runAb(const AbOptions &options, Oracle oracle,
                                   ArrayRef<const char *> arguments) {
  std::optional<double> budget = options.budgetSeconds;
  if (budget && *budget < 0)
    return fail("--budget: the number of seconds cannot be negative");
  Expected<Plan> plan = planBothSides(options);
  if (!plan)
    return plan.takeError();
  Expected<Results> results =
      runFirstRound(*plan, options, oracle, describeRun(*plan, arguments));
  if (!results)
    return results.takeError();

  PairedComparison comparison(*results,
                              plan->groups.front().variants.front().label);
  // The budget excludes the first round, where Callgrind could use it all up.
  if (Error error = sampleInPairs(*plan, comparison,
                                  budget.value_or(defaultBudgetSeconds(*plan)),
                                  options.failFast))
    return error;
  const Context &context = results->context;
  std::string wholeCommand = context.command;
  if (!options.folder.empty()) {
    if (Error error = writeResults(resultsPathIn(options.folder), *results))
      return error;
    // A later -o overrides an earlier one, so a rerun keeps these results.
    wholeCommand += formatv(" -o {0} --overwrite", kScratchFolder);
  }
  Rerun rerun{arguments.front(), context.sharedArguments, context.thresholds};
  // Omit a small --budget: the default gives a rerun at least as much time.
  if (budget > kLeastBudgetSeconds)
    append_values(rerun.options, "--budget", formatv("{0:F0}", *budget).str());
  Expected<Verdict> verdict = comparison.verdict(rerun, wholeCommand);
  if (verdict)
    verdict->title = options.newSpelling + " against " + options.baseSpelling;
  return verdict;
}
