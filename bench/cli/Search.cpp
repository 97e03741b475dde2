// `slotbench search`: repeats motifs (small random patterns of IR) to find
// inputs on which a pass's cost grows too fast.

#include "bench/search/Search.h"
#include "bench/cli/Command.h"
#include "bench/cli/PlanOptions.h"
#include "bench/measure/Preflight.h"
#include "bench/plan/Recipe.h"
#include "bench/support/Format.h"
#include "bench/support/Shell.h"
#include "bench/support/Text.h"
#include "generators/motif/Motif.h"

using namespace llvm;
using namespace slotbench;

/// Prints what went wrong, the motif, and a `scale` command that reproduces it.
static void print(const SteepMotif &finding, StringRef spelling,
                  double maxExponent, const Plan &plan) {
  outs() << plainText(finding.symptom) << '\n';
  for (const std::string &line : finding.description)
    outs() << "  " << line << '\n';
  std::vector<std::string> words = {"slotbench", "scale", spelling.str()};
  append_range(
      words, workloadArguments(recipeOf(finding.workload, {}), finding.sizes));
  if (maxExponent != kDefaultMaxExponent)
    words.push_back(formatv("--max-exponent={0}", maxExponent));
  append_range(words, sharedArguments(plan));
  outs() << "  " << plainText(shellCommand(words)) << "\n\n";
}

Outcome slotbench::searchCommand(CLI::App &app) {
  std::string spelling;
  PlanOptions chosen = {.families = {gen::kMotifFamily.str()},
                        .metrics = {"instructions"}};
  SearchOptions limits;
  declareSingleVariant(app, spelling);
  addOption(app, "--minutes", "M", limits.maxMinutes,
            "Draw no more motifs after this long (default: 10)");
  addOption(app, "--motifs", "N", limits.maxMotifs,
            "Or after this many motifs");
  addOption(app, "--findings", "N", limits.maxFindings,
            "Or after this many findings");
  addOption(app, "--seed", "S", limits.firstSeed,
            "The seed of the search (default: 1)");
  addOption(app, "--max-exponent", "K", limits.maxExponent,
            "Keep the motifs that grow faster than n^K (default: 1.2)");
  addOption(app, "--load-pass-plugin", "FILE", chosen.plugins.passes,
            "A library of passes");
  addExample(app, "slotbench search fused --minutes 30");
  addExample(app, "slotbench search pipeline:sroa,mem2reg --findings 1");
  parseOptions(app);

  if (limits.maxExponent < 1)
    exitWith(fail("--max-exponent: it must be at least 1"));
  if (limits.maxMinutes <= 0 || limits.maxMotifs == 0 ||
      limits.maxFindings == 0)
    exitWith(fail("--minutes, --motifs and --findings must be above 0"));
  chosen.variants = {labelSingleVariant(spelling)};
  Plan plan = orExit(makePlan(chosen));
  orExit(checkVariants(plan));
  SearchResult result =
      searchMotifs(plan.groups.front().variants.front(), plan, limits);
  if (result.motifsMeasured == 0)
    exitWith(fail("no motif was measured: {0}", result.whyUnsupported.empty()
                                                    ? "--minutes is too small"
                                                    : result.whyUnsupported));
  for (const SteepMotif &finding : result.findings)
    print(finding, spelling, limits.maxExponent, plan);
  outs() << formatPlural(result.motifsMeasured, "motif")
         << " measured: " << formatPlural(result.findings.size(), "finding")
         << ".\n";
  return result.findings.empty() ? Outcome::Passed : Outcome::Failed;
}
