// Counts passes in a worker that stays under Callgrind from one input to the
// next. bench/worker/CountSteps.h is the other side.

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
  Error start();
  PassCounts countOne(const Input &input);

  const VariantSpec &variant;
  const Plan &plan;
  double timeoutSeconds;
  RunningPass runningPass;
  Limits limits;
  /// Null before the first input, and after a failure.
  std::unique_ptr<Process> worker;
  /// A worker's first run on a workload also binds symbols and loads dialects.
  std::optional<Workload> warmFor;
};

} // namespace

Error WorkerCounter::start() {
  Expected<ProcessRequest> request = makeWorkerRequest(
      {.arguments = {"--serve", variantArgument(variant),
                     "--running-pass=" + runningPass.getPath()},
       .plugins = plan.plugins,
       .limits = plan.limits,
       .host = Probe::Callgrind,
       .installation = variant.installation});
  if (!request)
    return request.takeError();
  if (timeoutSeconds > 0)
    request->limits.timeoutSeconds = timeoutSeconds;
  limits = request->limits;
  warmFor.reset();
  return Process::start(*request).moveInto(worker);
}

PassCounts WorkerCounter::countOne(const Input &input) {
  PassCounts counts;
  if (Error error = worker ? Error::success() : start()) {
    counts.fail(Status::Crash, toString(std::move(error)), "");
    return counts;
  }
  std::string message = utostr(input.bytecode.size()) + "\n" + input.bytecode;
  worker->send(message);
  bool isAnswered = worker->waitUntil([](ProcessResult &streams) {
    return StringRef(streams.output).contains('\n');
  });
  if (!isAnswered) {
    ProcessResult ended = std::exchange(worker, nullptr)->finish();
    counts.fail(failureOf(ended),
                "under Callgrind, the worker " +
                    describeEndingUnderCallgrind(ended, limits),
                runningPass.read());
    return counts;
  }

  ProcessResult &streams = worker->getResult();
  StringRef sizes = streams.output;
  sizes.consumeInteger(10, counts.inputSize);
  while (std::optional<Profile> profile = takeProfile(streams.errors)) {
    // A pass may start programs of its own.
    if (profile->isAtExit)
      continue;
    CountedPass &pass = counts.passes.emplace_back(profile->label);
    pass.profile = std::move(*profile);
    (sizes = sizes.ltrim()).consumeInteger(10, pass.outputSize);
  }
  streams = {};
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
