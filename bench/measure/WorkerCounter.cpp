// Counts each pass's instructions in a worker (a child process) that stays
// under Callgrind between inputs. The worker runs bench/worker/CountSteps.cpp.

#include "bench/measure/Failure.h"
#include "bench/measure/PassCounter.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/RunningPass.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

namespace {

class WorkerCounter final : public PassCounter {
public:
  WorkerCounter(const VariantSpec &variant, const Plan &plan, double seconds)
      : variant(variant), plan(plan), timeoutSeconds(seconds) {}

  std::vector<PassCounts> count(ArrayRef<const Input *> inputs) override;
  bool isSlowToStart() const override { return false; }

private:
  Expected<ProcessRequest> makeRequest();
  PassCounts countOne(const Input &input);

  const VariantSpec &variant;
  const Plan &plan;
  double timeoutSeconds;
  RunningPass runningPass;
  Limits limits;
  RestartingProcess worker{[this](std::string &) { return makeRequest(); }};
  /// The workload that the running worker has counted last. Its first run on a
  /// workload also binds symbols and loads dialects, and so is repeated.
  std::optional<Workload> warmFor;
};

} // namespace

Expected<ProcessRequest> WorkerCounter::makeRequest() {
  Expected<ProcessRequest> request = makeWorkerRequest(
      {.arguments = {"--serve", variantArgument(variant),
                     "--running-pass=" + runningPass.getPath()},
       .plugins = plan.plugins,
       .limits = plan.limits,
       .worker = Probe::Callgrind,
       .installation = variant.installation});
  if (!request)
    return request.takeError();
  if (timeoutSeconds > 0)
    request->limits.timeoutSeconds = timeoutSeconds;
  limits = request->limits;
  warmFor.reset();
  return request;
}

/// Moves the worker's answer for one input from `streams` to `counts`, if it is
/// there yet.
static bool takeCounts(ProcessResult &streams, PassCounts &counts) {
  StringRef sizes = streams.output;
  if (!sizes.contains('\n'))
    return false;
  sizes.consumeInteger(10, counts.inputSize);
  while (std::optional<Profile> profile = takeProfile(streams.errors)) {
    // A program that a pass started writes a profile at its exit.
    if (profile->isAtExit)
      continue;
    CountedPass &pass = counts.passes.emplace_back(profile->label);
    pass.profile = std::move(*profile);
    (sizes = sizes.ltrim()).consumeInteger(10, pass.outputSize);
  }
  streams = {};
  return true;
}

PassCounts WorkerCounter::countOne(const Input &input) {
  PassCounts counts;
  std::string question = utostr(input.bytecode.size()) + "\n" + input.bytecode;
  if (Error error = worker.await(
          [&](ProcessResult &streams) { return takeCounts(streams, counts); },
          question))
    counts.fail(Status::Crash, toString(std::move(error)), "");
  else if (!worker.isRunning())
    counts.fail(failureOf(worker.getDeath()),
                "under Callgrind, the worker " +
                    describeEndingUnderCallgrind(worker.getDeath(), limits),
                runningPass.read());
  return counts;
}

std::vector<PassCounts> WorkerCounter::count(ArrayRef<const Input *> inputs) {
  std::vector<PassCounts> all;
  for (const Input *input : inputs) {
    all.push_back(countOne(*input));
    if (all.back().outcome.ok() &&
        std::exchange(warmFor, input->workload) != input->workload)
      all.back() = countOne(*input);
  }
  return all;
}

std::unique_ptr<PassCounter>
slotbench::createWorkerCounter(const VariantSpec &variant, const Plan &plan,
                               double timeoutSeconds) {
  return std::make_unique<WorkerCounter>(variant, plan, timeoutSeconds);
}
