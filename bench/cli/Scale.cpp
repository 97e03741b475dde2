// `slotbench scale`: how the cost of each pass grows with its input's size.

#include "bench/cli/PlanOptions.h"
#include "bench/cli/VerdictOptions.h"
#include "bench/measure/Preflight.h"
#include "bench/plan/Shapes.h"
#include "bench/scale/ScaleOutput.h"
#include "bench/scale/ScaleVerdict.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

/// Refuses a workload that cannot give a curve of cost against size.
static void checkCurve(const CellGroup &group) {
  if (group.workload.isFile())
    exitWith(fail("{0}: a file has no size to vary; give a template (.mlir.j2) "
                  "or a --generator, or see its cost by pass and by function "
                  "with `slotbench run`",
                  group.workload.path));
  if (!group.sizes.empty() && group.sizes.size() < kLeastSizes)
    exitWith(fail("{0}: a curve needs at least {1} sizes; give more, or none",
                  group.workload.name, kLeastSizes));
}

Outcome slotbench::scaleCommand(CLI::App &app) {
  std::string spelling, folder;
  PlanOptions planOptions = {.metrics = {"instructions"}, .defaultSizes = {}};
  ScaleOptions scale;
  std::vector<Pin> pins;
  const VerdictFormat *format = &kScaleFormats[0];
  declareSingleVariant(app, spelling);
  declareWorkloadOptions(app, planOptions);
  addOption(app, "--max-exponent", "K", scale.maxExponent,
            "Fail if a cost grows faster than n^K; 1.2 by default");
  allowRepeats(
      addParsedOption(app, "--expect-steep", "PASS[=K]",
                      "A pass that is known to be too steep, up to about n^K",
                      [&](StringRef text) {
                        return parsePin(text).moveInto(pins.emplace_back());
                      }));
  addFormatOption(app, kScaleFormats, format, "How to print the verdict");
  addOption(app, "-o,--output", "DIR", folder,
            "Also write the verdict here in every format, and the counts");
  addExample(app, "slotbench scale pipeline:canonicalize,cse,sccp");
  addExample(app,
             "slotbench scale 'tool:my-opt --my-pass' --input loop.mlir.j2");
  parseOptions(app);

  if (scale.maxExponent < 1)
    exitWith(fail("--max-exponent: it must be at least 1"));
  planOptions.variants = {labelSingleVariant(spelling)};
  bool triesAllShapes = !planOptions.namesWorkloads();
  if (triesAllShapes)
    planOptions.shapes = shapeNames();
  Plan plan = orExit(makePlan(planOptions));
  std::vector<SizedWorkload> workloads;
  for (const CellGroup &group : plan.groups) {
    checkCurve(group);
    scale.hasGivenSizes |= !group.sizes.empty();
    workloads.push_back(sizedWorkloadOf(group, plan));
  }
  orExit(checkVariants(plan));
  VariantSpec variant = plan.groups.front().variants.front();
  variant.spelling = spelling;
  scale.budget = variant.isTool() ? kToolBudget : Budget();
  std::vector<ScaleResult> results = scaleAll(variant, workloads, plan, scale);

  ScaleContext context = {variant,
                          scale,
                          triesAllShapes,
                          pins,
                          getArguments().front(),
                          sharedArguments(plan)};
  if (scale.maxExponent != kDefaultMaxExponent)
    context.sharedArguments.push_back(
        formatv("--max-exponent={0}", llvm::format("%g", scale.maxExponent)));
  Verdict verdict = orExit(judgeGrowth(results, context));
  format->print(outs(), verdict);
  if (!folder.empty()) {
    writeVerdictFiles(folder, kScaleFormats, verdict);
    orExit(writeFile(folder + "/curves.json",
                     [&](raw_ostream &out) { printCurves(out, results); }));
  }
  // --expect-steep names a pass whose cost is known to grow too fast. As with
  // lit's XFAIL, an improvement then fails, so that the option gets removed.
  return verdict.failed() || verdict.count(FindingKind::Improvement)
             ? Outcome::Failed
             : Outcome::Passed;
}
