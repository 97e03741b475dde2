// `slotbench check`: checks that passes or tools keep the meaning of programs.

#include "bench/check/CheckOutput.h"
#include "bench/cli/Command.h"
#include "bench/cli/PlanOptions.h"
#include "bench/measure/Preflight.h"

using namespace llvm;
using namespace slotbench;

static constexpr uint64_t kMaxRandomPrograms = 1'000'000;

/// Returns the built-in promotion passes that are this project's own work.
static std::vector<std::string> ownVariants() {
  std::vector<std::string> names;
  for (const BuiltInVariant &variant : builtInVariants())
    if (!variant.traits.isPeer)
      names.push_back(variant.name.str());
  return names;
}

static void chooseAllFamilies(PlanOptions &chosen) {
  SlotDialect dialect =
      orExit(parseDialect(chosen.dialect.empty() ? "llvm" : chosen.dialect));
  for (const Family &family : getFamilies())
    if (family.supports(dialect))
      chosen.families.push_back(family.name.str());
}

/// Returns a plan whose only workload is the generator of random programs. If
/// `options` name other workloads, `--set` applies to those alone.
static Plan planRandomPrograms(PlanOptions options) {
  if (options.namesWorkloads())
    options.settings.clear();
  options.clearWorkloads();
  options.families = {kRandomFamily.str()};
  options.defaultSizes = {8, 16, 24, 32, 48};
  return orExit(makePlan(options));
}

Outcome slotbench::checkCommand(CLI::App &app) {
  PlanOptions chosen = {.defaultSizes = {7, 64},
                        .defaultVariants = ownVariants()};
  std::optional<uint64_t> randomCount;
  std::string rivalSpelling;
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
  parseOptions(app);

  std::optional<VariantSpec> rival;
  if (!rivalSpelling.empty())
    rival = orExit(parseVariant(rivalSpelling));
  if (!chosen.namesWorkloads() && !randomCount)
    chooseAllFamilies(chosen);
  Plan plan = chosen.namesWorkloads() ? orExit(makePlan(chosen)) : Plan();
  std::vector<ProgramSet> sets;
  append_range(sets, map_range(plan.groups, programsOf));
  if (randomCount) {
    if (*randomCount == 0 || *randomCount > kMaxRandomPrograms)
      exitWith(fail("--random goes from 1 to {0}", kMaxRandomPrograms));
    Plan random = planRandomPrograms(chosen);
    sets.push_back(randomProgramsOf(random.groups.front(), *randomCount,
                                    chosen.dialect.empty()));
    if (chosen.namesWorkloads())
      plan.groups.push_back(random.groups.front());
    else
      plan = std::move(random);
  }
  if (rival)
    plan.groups.front().variants.push_back(*rival);
  orExit(checkVariants(plan));

  std::vector<SetReport> reports = orExit(check(sets, rival, plan));
  printReports(outs(), reports, plan);
  if (none_of(reports, std::mem_fn(&SetReport::outputsChecked)))
    exitWith(fail("nothing was checked: no variant can take these programs"));
  auto isClean = [](const SetReport &report) { return report.faults.empty(); };
  return all_of(reports, isClean) ? Outcome::Passed : Outcome::Failed;
}
