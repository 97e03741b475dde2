// `slotbench check`: verifies and runs what variants make of programs.

#include "bench/check/CheckOutput.h"
#include "bench/cli/Command.h"
#include "bench/cli/PlanOptions.h"
#include "bench/measure/Preflight.h"

using namespace llvm;
using namespace slotbench;

namespace {

constexpr uint64_t kMaxRandomPrograms = 1'000'000;

class CheckCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    declareWorkloadOptions(app, chosen);
    declareVariantOption(app, chosen);
    addOption(app, "--random", "N", randomCount,
              "Check N random programs, with seeds that rise from --seed");
    addOption(app, "--no-worse-than", "V", rivalSpelling,
              "Also fail an output that has more slots than a right output "
              "of V, or as many and more block arguments");
    addExample(app, "slotbench check");
    addExample(app, "slotbench check --random 500 --variant fused");
    addExample(app, "slotbench check --input test.mlir --variant "
                    "'mine=tool:my-opt --mem2reg'");
  }

  Expected<Outcome> run() override {
    std::optional<VariantSpec> rival;
    if (!rivalSpelling.empty())
      if (Error error = parseVariant(rivalSpelling).moveInto(rival))
        return error;
    Plan plan;
    std::vector<ProgramSet> sets;
    if (Error error = chooseSets(plan, sets))
      return error;
    if (rival)
      plan.groups.front().variants.push_back(*rival);
    if (Error error = checkVariants(plan))
      return error;

    auto reports = check(sets, rival, plan);
    if (!reports)
      return reports.takeError();
    printReports(outs(), *reports, plan);
    if (none_of(*reports, [](const SetReport &report) {
          return report.outputsJudged != 0;
        }))
      return fail("nothing was checked: no variant can take these programs");
    return all_of(*reports,
                  [](const SetReport &report) { return report.faults.empty(); })
               ? Outcome::Passed
               : Outcome::Failed;
  }

private:
  /// Every variant that this project answers for.
  static std::vector<std::string> ownVariants() {
    std::vector<std::string> names;
    for (const BuiltInVariant &variant : builtInVariants())
      if (!variant.traits.isPeer)
        names.push_back(variant.name.str());
    return names;
  }

  Error chooseAllFamilies() {
    Expected<SlotDialect> dialect =
        parseDialect(chosen.dialect.empty() ? "llvm" : chosen.dialect);
    if (!dialect)
      return dialect.takeError();
    for (const Family &family : getFamilies())
      if (family.supports(*dialect))
        chosen.families.push_back(family.name.str());
    return Error::success();
  }

  Error chooseSets(Plan &plan, std::vector<ProgramSet> &sets) {
    chosen.defaultVariants = ownVariants();
    chosen.defaultSizes = {7, 64};
    bool namesWorkloads = chosen.namesWorkloads();
    if (!namesWorkloads && !randomCount)
      if (Error error = chooseAllFamilies())
        return error;
    if (namesWorkloads || !randomCount)
      if (Error error = makePlan(chosen).moveInto(plan))
        return error;
    append_range(sets, map_range(plan.groups, programsOf));
    if (!randomCount)
      return Error::success();

    Expected<Plan> random = planRandom(namesWorkloads);
    if (!random)
      return random.takeError();
    sets.push_back(randomProgramsOf(random->groups.front(), *randomCount,
                                    chosen.dialect.empty()));
    if (namesWorkloads)
      plan.groups.push_back(random->groups.front());
    else
      plan = std::move(*random);
    return Error::success();
  }

  Expected<Plan> planRandom(bool settingsAreForOthers) const {
    if (*randomCount == 0 || *randomCount > kMaxRandomPrograms)
      return fail("--random goes from 1 to {0}", kMaxRandomPrograms);
    PlanOptions options = chosen;
    options.clearWorkloads();
    options.families = {kRandomFamily.str()};
    options.defaultSizes = {8, 16, 24, 32, 48};
    if (settingsAreForOthers)
      options.settings.clear();
    return makePlan(options);
  }

  PlanOptions chosen;
  std::optional<uint64_t> randomCount;
  std::string rivalSpelling;
};

} // namespace

std::unique_ptr<Command> slotbench::createCheck() {
  return std::make_unique<CheckCommand>();
}
