// `slotbench ab`: the gate for two variants, measured side by side.

#include "bench/ab/Alternate.h"
#include "bench/check/Check.h"
#include "bench/cli/PlanOptions.h"
#include "bench/cli/VerdictOptions.h"
#include "bench/measure/RunContext.h"
#include "bench/measure/Runner.h"
#include "bench/results/ResultsFile.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace slotbench;

static constexpr double kLeastBudgetSeconds = 25;
static constexpr double kBudgetSecondsPerCell = 2;

namespace {

class AbCommand final : public Command {
public:
  void declare(Options &options) override {
    options.add("BASE_VARIANT", "", baseSpelling, "Such as fused@main/build")
        .required();
    options.add("NEW_VARIANT", "", newSpelling, "The variant to judge")
        .required();
    declareWorkloadOptions(options, planOptions);
    declareMetricOption(options, planOptions);
    declareThresholdOption(options, thresholds);
    options.add(
        "--budget", "SECONDS", budget,
        "When to stop sampling; by default 2 s a cell, or 25 s if more");
    options.flag("--fail-fast", failFast,
                 "Stop at the first confirmed regression");
    output.declare(options);
    options.add("-o,--output", "DIR", folder,
                "Keep the samples here, and the verdict in every format");
    options.flag("--overwrite", overwrite, "Replace the results in the folder");
    options.example("slotbench ab fused@../main/build fused");
    options.example("slotbench ab 'old=tool:mlir-opt-19 --mem2reg' "
                    "'new=tool:mlir-opt-22 --mem2reg' --family diamonds");
  }

  Expected<Outcome> run() override {
    Expected<Plan> plan = planBothSides();
    if (!plan)
      return plan.takeError();
    Expected<Results> results = runFirstRound(*plan);
    if (!results)
      return results.takeError();

    PairedTrial trial(*results, plan->groups.front().variants.front().label);
    // The budget starts here, or counting instructions would use it all up.
    if (Error error = alternate(*plan, trial, budgetFor(*plan), failFast))
      return error;
    if (!folder.empty())
      if (Error error = writeResults(resultsPathIn(folder), *results))
        return error;

    Expected<Verdict> verdict = judge(trial, results->context);
    if (!verdict)
      return verdict.takeError();
    verdict->title = newSpelling + " against " + baseSpelling;
    Outcome outcome = output.print(*verdict);
    if (!folder.empty())
      if (Error error = writeVerdictFiles(folder, *verdict))
        return error;
    return outcome;
  }

private:
  Expected<Plan> planBothSides() {
    if (budget && *budget < 0)
      return fail("--budget: the number of seconds cannot be negative");
    Expected<VariantSpec> base = parseVariant(baseSpelling);
    if (!base)
      return base.takeError();
    planOptions.defaultSuite = "ab";
    planOptions.variants = {newSpelling};
    planOptions.samples = 1;
    Expected<Plan> plan = makePlan(planOptions);
    if (!plan)
      return plan;
    if (base->label == plan->groups.front().variants.front().label)
      base->label += "-base";
    for (Group &group : plan->groups)
      group.variants.insert(group.variants.begin(), *base);
    plan->thresholds.overrideEverywhere(thresholds);
    return plan;
  }

  /// An ordinary run of one sample a cell. It settles statuses and exact
  /// metrics, which need no more.
  Expected<Results> runFirstRound(const Plan &plan) const {
    if (!folder.empty() && !overwrite && sys::fs::exists(resultsPathIn(folder)))
      return fail("{0} holds earlier results; pass --overwrite to replace "
                  "them, or another folder to -o",
                  folder);
    Expected<Journal> journal = Journal::open(
        folder, describeRun(plan, getArguments()), EarlierResults::Overwrite);
    if (!journal)
      return journal.takeError();
    if (Error error = runPlan(plan, findWrongResult, *journal).takeError())
      return error;
    return journal->finish();
  }

  Expected<Verdict> judge(const PairedTrial &trial,
                          const Context &context) const {
    Rerun rerun{getArguments().front(), context.sharedArguments,
                context.thresholds};
    // A smaller one would only make a rerun less telling.
    if (budget && *budget > kLeastBudgetSeconds)
      append_values(rerun.options, "--budget",
                    formatv("{0:F0}", *budget).str());
    // The last -o counts, and the first one's folder is taken now.
    std::string whole = context.command;
    if (!folder.empty())
      whole += formatv(" -o {0} --overwrite", kScratchFolder);
    return trial.verdict(rerun, whole);
  }

  double budgetFor(const Plan &plan) const {
    double seconds = 0;
    for (const Group &group : plan.groups)
      seconds += kBudgetSecondsPerCell * double(group.sizes.size());
    return budget.value_or(std::max(seconds, kLeastBudgetSeconds));
  }

  std::string baseSpelling;
  std::string newSpelling;
  PlanOptions planOptions;
  Thresholds::Set thresholds;
  std::optional<double> budget;
  bool failFast = false;
  VerdictOptions output;
  std::string folder;
  bool overwrite = false;
};

} // namespace

std::unique_ptr<Command> slotbench::createAb() {
  return std::make_unique<AbCommand>();
}
