// Measures in rounds. Each round asks every unfinished workload for its next
// sizes, and counts their instructions under Callgrind in one batch.

#include "bench/scale/Scale.h"
#include "bench/measure/Sampler.h"
#include "bench/support/Errors.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace slotbench;

namespace {

struct Job {
  const SizedWorkload &workload;
  ScaleResult result;
  std::map<uint64_t, PassCounts> counts;
  bool isOver = false;
};

/// One workload at one size, whose instructions the current round counts.
struct Request {
  Job *job;
  Input input;
};

} // namespace

SizedWorkload slotbench::sizedWorkloadOf(const CellGroup &group,
                                         const Plan &plan) {
  return {group.workload, group.sizes,
          [&](uint64_t size) { return prepareInput(group, size, plan); }};
}

Scaler::Scaler(const VariantSpec &variant, const Plan &plan,
               const ScaleOptions &options)
    : variant(variant), plan(plan), options(options) {
  // Sizes that we choose take only seconds under Callgrind, so they get a
  // shorter time limit than sizes that the user gave.
  double seconds =
      options.hasGivenSizes ? 0 : 2 * plan.limits.timeoutSeconds + 30;
  counter = (variant.isTool() ? createToolCounter
                              : createWorkerCounter)(variant, plan, seconds);
}

static CostsSoFar summarize(const Job &job) {
  CostsSoFar costs;
  for (const auto &[size, counts] : job.counts) {
    costs.sizes.push_back(double(size));
    costs.instructions.resize(counts.passes.size());
    uint64_t largest = counts.inputSize;
    for (auto [series, pass] : zip_equal(costs.instructions, counts.passes)) {
      series.push_back(double(pass.profile.instructions));
      largest = std::max(largest, pass.outputSize);
    }
    costs.irSizes.push_back(double(largest));
  }
  return costs;
}

static std::vector<uint64_t> nextSizes(const Job &job, Budget budget,
                                       unsigned most) {
  if (job.isOver)
    return {};
  ArrayRef<uint64_t> given = job.workload.sizes;
  if (!given.empty())
    return given.drop_front(job.counts.size())
        .take_front(most > 1 ? given.size() : 1);
  auto isAllowed = [&](uint64_t size) {
    const Workload &workload = job.workload.workload;
    return !workload.isFamily() ||
           !errorToBool(validate(specOf(workload, size)));
  };
  while (budget.minSize < budget.maxSize && !isAllowed(budget.minSize))
    budget.minSize *= 2;
  while (budget.maxSize > budget.minSize && !isAllowed(budget.maxSize))
    budget.maxSize /= 2;
  return chooseNextSizes(summarize(job), budget, most);
}

static void stop(Job &job, uint64_t size, Sample failure) {
  job.result.failure = std::move(failure);
  job.result.failedSize = size;
  job.isOver = true;
}

static PassCurve curveOfPass(const Job &job, size_t index) {
  PassCurve curve;
  std::vector<const Profile *> profiles;
  for (const auto &[size, counts] : job.counts) {
    curve.sizes.push_back(double(size));
    curve.inputSizes.push_back(
        double(index ? counts.passes[index - 1].outputSize : counts.inputSize));
    curve.outputSizes.push_back(double(counts.passes[index].outputSize));
    profiles.push_back(&counts.passes[index].profile);
  }
  curve.graph = joinProfiles(profiles);
  return curve;
}

static void classifyPasses(Job &job, const VariantSpec &variant,
                           double maxExponent) {
  append_range(job.result.sizes, make_first_range(job.counts));
  if (job.counts.size() < kLeastSizes)
    return;
  for (auto [index, pass] : enumerate(job.counts.begin()->second.passes)) {
    PassCurve curve = curveOfPass(job, index);
    Growth growth = classify(curve, maxExponent);
    job.result.passes.push_back(
        {pass.name == kWholeVariant ? variant.label : pass.name,
         std::move(curve), std::move(growth)});
  }
}

/// Runs without Callgrind, which verifies the output and names a failing pass.
static Sample runWithoutCounting(const Input &input, const VariantSpec &variant,
                                 const Plan &plan) {
  return takeSample(
      {.input = input, .variant = variant, .plan = plan, .seconds = 0});
}

static void addRequest(Job &job, uint64_t size, const VariantSpec &variant,
                       const Plan &plan, std::vector<Request> &requests) {
  Expected<Input> input = job.workload.prepare(size);
  if (!input) {
    job.result.hasBadInput = true;
    return stop(job, size,
                {.status = Status::Unsupported,
                 .message = toString(input.takeError())});
  }
  bool isFirst =
      job.counts.empty() && (requests.empty() || requests.back().job != &job);
  if (isFirst)
    if (Sample trial = runWithoutCounting(*input, variant, plan); !trial.ok())
      return stop(job, size, std::move(trial));
  requests.push_back({&job, std::move(*input)});
}

static void record(const Request &request, PassCounts counts,
                   const VariantSpec &variant, const Plan &plan) {
  Job &job = *request.job;
  uint64_t size = request.input.slots;
  if (job.isOver && job.result.failedSize < size)
    return;
  if (counts.outcome.ok()) {
    job.counts[size] = std::move(counts);
    return;
  }
  if (counts.outcome.status == Status::Crash)
    if (Sample again = runWithoutCounting(request.input, variant, plan);
        !again.ok())
      counts.outcome = std::move(again);
  stop(job, size, std::move(counts.outcome));
}

std::vector<ScaleResult> Scaler::measure(ArrayRef<SizedWorkload> workloads) {
  std::vector<Job> jobs;
  for (const SizedWorkload &workload : workloads)
    jobs.push_back({workload, {workload.workload}});
  unsigned sizesAtOnce = counter->isSlowToStart() ? 3 : 1;
  for (;;) {
    std::vector<Request> requests;
    for (Job &job : jobs)
      for (uint64_t size : nextSizes(job, options.budget, sizesAtOnce))
        if (!job.isOver)
          addRequest(job, size, variant, plan, requests);
    if (requests.empty())
      break;
    std::vector<PassCounts> counts = counter->count(map_to_vector(
        requests, [](const Request &request) { return &request.input; }));
    for (auto [request, each] : zip_equal(requests, counts))
      record(request, std::move(each), variant, plan);
  }

  std::vector<ScaleResult> results;
  for (Job &job : jobs) {
    classifyPasses(job, variant, options.maxExponent);
    results.push_back(std::move(job.result));
  }
  return results;
}

std::vector<ScaleResult> slotbench::scaleAll(const VariantSpec &variant,
                                             ArrayRef<SizedWorkload> workloads,
                                             const Plan &plan,
                                             const ScaleOptions &options) {
  // Earlier work in a process changes heap addresses, and so instruction
  // counts. Batches are therefore the same on any number of cores.
  size_t batchSize = variant.isTool() ? options.toolBatchSize : 1;
  size_t batches = divideCeil(workloads.size(), batchSize);
  std::vector<ScaleResult> results(workloads.size());
  Progress progress{double(batches)};
  runInParallel(batches, workersThatFit(0), [&](size_t index) {
    ArrayRef<SizedWorkload> batch =
        workloads.drop_front(index * batchSize).take_front(batchSize);
    progress.show(batch.front().workload.name);
    llvm::move(Scaler(variant, plan, options).measure(batch),
               results.begin() + ptrdiff_t(index * batchSize));
    progress.advance(1);
  });
  return results;
}
