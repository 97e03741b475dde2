// Has a variant (a pass or tool) measured on one input, by a worker (our child
// process) or by running the tool, and labels the sample that comes back.

#include "bench/measure/Sampler.h"
#include "bench/measure/Failure.h"
#include "bench/measure/Schedule.h"
#include "bench/measure/ToolSampler.h"
#include "bench/measure/WorkerCall.h"
#include "bench/plan/Recipe.h"
#include "bench/plan/VariantTraits.h"
#include "bench/support/Parallel.h"
#include "bench/support/RunningPass.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <atomic>
#include <mutex>

using namespace llvm;
using namespace slotbench;

Sample slotbench::describeCell(const Input &input, const VariantSpec &variant,
                               Sample sample) {
  sample.cell = {input.workload.name, variant.label, input.slots};
  sample.inputHash = input.hash;
  sample.sourceHash = input.sourceHash;
  sample.work = traitsOf(variant).work;
  sample.recipe = recipeOf(input.workload, variant);
  if (variant.kind == VariantSpec::Tool)
    sample.method = Method::Tool;
  if (input.ops || !input.bytecode.empty())
    sample.values[Metric::Ops] = input.ops;
  sample.values[Metric::SlotBytes] = input.slotBytes;
  sample.values[Metric::SetupTime] = input.setupNanoseconds;
  return sample;
}

static WorkerCall makeCall(const SampleRequest &request) {
  return {.arguments = {"--metric=" + request.metric.str(),
                        formatv("--seconds={0:F6}", request.seconds)},
          .plugins = request.plan.plugins,
          .limits = request.plan.limits,
          .worker = findProbe(request.metric)->worker,
          .installation = request.variant.installation,
          .extraSeconds = 3 * secondsToLoad(double(request.input.ops))};
}

/// Returns one worker call that counts all `requests`, which must have the same
/// metric and worker. Fills `inputs` with the call's standard input.
static WorkerCall makeCountingCall(ArrayRef<SampleRequest> requests,
                                   std::string &inputs) {
  WorkerCall call = makeCall(requests.front());
  for (const SampleRequest &request : requests) {
    call.arguments.push_back(variantArgument(request.variant));
    call.arguments.push_back(
        formatv("--part={0}", request.input.bytecode.size()));
    call.extraSeconds =
        std::max(call.extraSeconds, makeCall(request).extraSeconds);
    inputs += request.input.bytecode;
  }
  call.input = inputs;
  return call;
}

/// Names the pass in a failed sample of a pipeline. A crash may be due to IR
/// that an earlier pass broke, so the passes run again with the verifier on.
static void findFailedPass(const SampleRequest &request, std::string running,
                           Sample &sample) {
  if (request.variant.kind != VariantSpec::Pipeline || sample.ok())
    return;
  if (sample.status == Status::Crash || sample.status == Status::InvalidIr) {
    RunningPass verified;
    Sample again = callWorker(
        makeUnmeasuredCall({"--verify-each", variantArgument(request.variant),
                            "--running-pass=" + verified.getPath()},
                           request.input.bytecode, request.plan));
    if (again.status == Status::InvalidIr) {
      sample.status = again.status;
      sample.message = again.message;
      running = again.failedPass;
    } else if (running.empty() && again.status == sample.status) {
      running = verified.read();
    }
  }
  blamePass(sample, running);
}

static Sample timeInWorker(const SampleRequest &request) {
  WorkerCall call = makeCall(request);
  call.arguments.push_back(variantArgument(request.variant));
  call.input = request.input.bytecode;
  RunningPass running;
  if (request.variant.kind == VariantSpec::Pipeline)
    call.arguments.push_back("--running-pass=" + running.getPath());
  // A variant that makes its own copies is not given reparsed IR, since the
  // holes that the text parser leaves in the heap would scatter those copies.
  if (request.plan.timesParsedIr && !traitsOf(request.variant).copiesInput) {
    call.arguments.emplace_back("--reparse");
    if (request.input.isAsWritten)
      call.input = request.input.source;
  }
  Sample sample = callWorker(call);
  findFailedPass(request, running.read(), sample);
  if (sample.ok() && request.wantsIrFunctions())
    sample.irFunctions =
        callWorker(makeUnmeasuredCall(
                       {"--time-functions", variantArgument(request.variant)},
                       request.input.bytecode, request.plan))
            .irFunctions;
  return sample;
}

/// Counts instructions or memory for each request in turn, and stops once
/// `receive` returns false. Under Callgrind the requests share a worker, unless
/// that worker crashes.
static void countInWorker(ArrayRef<SampleRequest> requests,
                          function_ref<bool(Sample)> receive) {
  RestartingProcess shared([&](std::string &inputs) {
    return makeWorkerRequest(makeCountingCall(requests, inputs));
  });
  for (; !requests.empty(); requests = requests.drop_front()) {
    const SampleRequest &request = requests.front();
    std::string input;
    Sample sample = findProbe(request.metric)->worker == Probe::Callgrind
                        ? awaitCountedSample(shared, request.plan.limits)
                        : callWorker(makeCountingCall(request, input));
    findFailedPass(request, "", sample);
    if (!receive(
            describeCell(request.input, request.variant, std::move(sample))))
      return;
  }
}

Sample slotbench::takeSample(const SampleRequest &request) {
  Sample sample;
  if (request.variant.kind == VariantSpec::Tool)
    sample = sampleInTool(request);
  else if (!request.input.unreadable.empty())
    sample = {.status = Status::Unsupported,
              .message = request.input.unreadable};
  else if (!findProbe(request.metric)->isExact())
    sample = timeInWorker(request);
  else
    countInWorker(request, [&](Sample counted) {
      sample = std::move(counted);
      return true;
    });
  return describeCell(request.input, request.variant, std::move(sample));
}

static bool runsInValgrind(const SampleRequest &request) {
  return findProbe(request.metric)->worker == Probe::Callgrind &&
         request.variant.kind != VariantSpec::Tool &&
         request.input.unreadable.empty();
}

/// Divides the requests into batches, one for each process, and returns their
/// indices. Valgrind takes seconds to start, so requests that need it share a
/// few batches for each of the `jobs` threads. Any other request runs alone.
static std::vector<std::vector<size_t>>
formBatches(ArrayRef<SampleRequest> requests, size_t jobs) {
  constexpr size_t maxBatch = 16;
  std::map<std::pair<StringRef, StringRef>, std::vector<size_t>> alike;
  std::vector<std::vector<size_t>> batches, singles;
  for (auto [index, request] : enumerate(requests))
    if (runsInValgrind(request))
      alike[{request.metric, request.variant.installation}].push_back(index);
    else
      singles.push_back({index});
  for (const std::vector<size_t> &indices : make_second_range(alike)) {
    size_t first = batches.size();
    size_t count = std::min(
        indices.size(), alignTo(divideCeil(indices.size(), maxBatch), jobs));
    batches.resize(first + count);
    for (auto [turn, index] : enumerate(indices))
      batches[first + turn % count].push_back(index);
  }
  append_range(batches, singles);
  return batches;
}

void slotbench::takeExactSamples(ArrayRef<SampleRequest> requests,
                                 function_ref<bool(size_t, Sample)> receive) {
  std::mutex mutex;
  std::atomic<bool> goOn = true;
  auto deliver = [&](size_t index, Sample sample) {
    std::scoped_lock lock(mutex);
    return goOn = goOn && receive(index, std::move(sample));
  };
  size_t largest = 0;
  for (const SampleRequest &request : requests)
    largest = std::max(largest, request.input.getBytes());
  unsigned jobs = workersThatFit(largest);
  std::vector<std::vector<size_t>> batches = formBatches(requests, jobs);
  runInParallel(batches.size(), jobs, [&](size_t batch) {
    ArrayRef<size_t> left = batches[batch];
    if (goOn && left.size() == 1)
      deliver(left[0], takeSample(requests[left[0]]));
    else if (goOn)
      countInWorker(
          map_to_vector<0>(left, [&](size_t index) { return requests[index]; }),
          [&](Sample sample) {
            return deliver(left.consume_front(), std::move(sample));
          });
  });
}
