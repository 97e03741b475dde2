// `slotbench scale`: how the cost of each pass grows with the size of its
// input.

#include "bench/cli/PlanOptions.h"
#include "bench/cli/VerdictOptions.h"
#include "bench/measure/Preflight.h"
#include "bench/plan/Shapes.h"
#include "bench/scale/ScaleOutput.h"
#include "bench/scale/ScaleVerdict.h"
#include "bench/support/Files.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

class ScaleCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    declareLoneVariant(app, spelling);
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
  }

  Expected<Outcome> run() override;

private:
  Expected<Plan> makeScalePlan();
  Error writeFiles(const Verdict &verdict, ArrayRef<ScaleResult> results) const;

  std::string spelling;
  std::string folder;
  PlanOptions planOptions;
  ScaleOptions scale;
  std::vector<Pin> pins;
  const VerdictFormat *format = &kScaleFormats[0];
};

} // namespace

static Error checkCurve(const Group &group) {
  if (group.workload.isFile())
    return fail("{0}: a file has no size to vary; give a template (.mlir.j2) "
                "or a --generator, or see its cost by pass and by function "
                "with `slotbench run`",
                group.workload.path);
  if (!group.sizes.empty() && group.sizes.size() < kLeastSizes)
    return fail("{0}: a curve needs at least {1} sizes; give more, or none",
                group.workload.name, kLeastSizes);
  return Error::success();
}

Expected<Plan> ScaleCommand::makeScalePlan() {
  if (!(scale.maxExponent >= 1) || !std::isfinite(scale.maxExponent))
    return fail("--max-exponent: it must be at least 1");
  planOptions.variants = {labelLoneVariant(spelling)};
  planOptions.metrics = {"instructions"};
  planOptions.defaultSizes = {};
  if (!planOptions.namesWorkloads() && planOptions.suite.empty())
    planOptions.shapes = shapeNames();
  Expected<Plan> plan = makePlan(planOptions);
  if (!plan)
    return plan;
  for (const Group &group : plan->groups) {
    if (Error error = checkCurve(group))
      return error;
    scale.hasGivenSizes |= !group.sizes.empty();
  }
  if (Error error = checkVariants(*plan))
    return error;
  return plan;
}

Error ScaleCommand::writeFiles(const Verdict &verdict,
                               ArrayRef<ScaleResult> results) const {
  if (Error error = writeVerdictFiles(folder, kScaleFormats, verdict))
    return error;
  return writeFile(folder + "/curves.json",
                   [&](raw_ostream &out) { printCurves(out, results); });
}

Expected<Outcome> ScaleCommand::run() {
  bool triesAllShapes =
      !planOptions.namesWorkloads() && planOptions.suite.empty();
  Expected<Plan> plan = makeScalePlan();
  if (!plan)
    return plan.takeError();
  VariantSpec variant = plan->groups.front().variants.front();
  variant.spelling = spelling;
  scale.budget = variant.isTool() ? kToolBudget : Budget();
  std::vector<SizedWorkload> workloads;
  for (const Group &group : plan->groups)
    workloads.push_back(sizedWorkloadOf(group, *plan));
  std::vector<ScaleResult> results = scaleAll(variant, workloads, *plan, scale);

  ScaleContext context = {variant,
                          scale,
                          triesAllShapes,
                          pins,
                          getArguments().front(),
                          sharedArguments(*plan)};
  if (scale.maxExponent != kDefaultMaxExponent)
    context.sharedArguments.push_back(
        formatv("--max-exponent={0}", llvm::format("%g", scale.maxExponent)));
  Expected<Verdict> verdict = judgeGrowth(results, context);
  if (!verdict)
    return verdict.takeError();
  format->print(outs(), *verdict);
  if (!folder.empty())
    if (Error error = writeFiles(*verdict, results))
      return error;
  // As under lit's XFAIL, a pin that is no longer needed fails.
  return verdict->failed() || verdict->count(FindingKind::Improvement)
             ? Outcome::Failed
             : Outcome::Passed;
}

std::unique_ptr<Command> slotbench::createScale() {
  return std::make_unique<ScaleCommand>();
}
