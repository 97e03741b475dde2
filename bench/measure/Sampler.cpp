// Sends a cell to a worker or a tool, and labels the sample that comes back.

#include "bench/measure/Sampler.h"
#include "bench/measure/WorkerCall.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

static Recipe recipeOf(const Workload &workload, const VariantSpec &variant) {
  Recipe recipe = {.setup = workload.setup,
                   .input = workload.path,
                   .variant = variant.spelling};
  if (workload.isFile())
    return recipe;
  recipe.family = workload.family;
  recipe.seed = workload.seed;
  recipe.dialect = dialectName(workload.dialect);
  for (const auto &[key, value] : workload.settings)
    recipe.settings.push_back(formatv("{0}={1}", key, value));
  return recipe;
}

Sample slotbench::describeCell(const Input &input, const VariantSpec &variant) {
  Sample sample = {.cell = {input.workload.name, variant.label, input.slots},
                   .inputHash = input.hash,
                   .recipe = recipeOf(input.workload, variant)};
  if (variant.kind == VariantSpec::Tool)
    sample.method = Method::Tool;
  if (!input.bytecode.empty())
    sample.values[Metric::Ops] = input.counts.ops;
  if (input.setupSeconds)
    sample.values[Metric::SetupTime] = *input.setupSeconds * 1e9;
  return sample;
}

static void sampleInWorker(const SampleRequest &request, Sample &sample) {
  if (!request.input.unreadable.empty()) {
    sample.status = Status::Unsupported;
    sample.message = request.input.unreadable;
    return;
  }
  Sample answer =
      callWorker({.arguments = {variantArgument(request.variant),
                                "--metric=" + request.metric.str(),
                                formatv("--seconds={0:F6}", request.seconds)},
                  .input = request.input.bytecode,
                  .plugins = request.plan.plugins,
                  .limits = request.plan.limits,
                  .host = findProbe(request.metric)->host,
                  .installation = request.variant.installation})
          .sample;
  sample.status = answer.status;
  sample.message = std::move(answer.message);
  sample.iterations = answer.iterations;
  sample.driver = answer.driver;
  sample.functionInstructions = std::move(answer.functionInstructions);
  for (const MetricInfo &info : kMetrics)
    if (answer.values[info.metric])
      sample.values[info.metric] = answer.values[info.metric];
}

Sample slotbench::takeSample(const SampleRequest &request) {
  Sample sample = describeCell(request.input, request.variant);
  sampleInWorker(request, sample);
  return sample;
}

void slotbench::addExactFigures(const Sample &counted, Sample &row) {
  for (const MetricInfo &info : kMetrics)
    if (info.kind == MetricKind::Exact && counted.values[info.metric])
      row.values[info.metric] = counted.values[info.metric];
}

bool slotbench::isExactMetric(StringRef metric) {
  return findProbe(metric)->isExact();
}
