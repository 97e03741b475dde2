// Runs a worker (the child process that measures), and decodes its answer.

#include "bench/measure/WorkerCall.h"
#include "bench/measure/Callgrind.h"
#include "bench/measure/Failure.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/Installation.h"

using namespace llvm;
using namespace slotbench;

std::string slotbench::variantArgument(const VariantSpec &variant) {
  bool isPipeline = variant.kind == VariantSpec::Pipeline;
  return (isPipeline ? "--variant=p=pipeline:" : "--variant=") + variant.body;
}

WorkerCall slotbench::makeUnmeasuredCall(std::vector<std::string> arguments,
                                         StringRef input, const Plan &plan,
                                         StringRef installation) {
  constexpr double slowBytesPerSecond = 2e6;
  const Limits usual = Plan().limits;
  return {.arguments = std::move(arguments),
          .input = input,
          .plugins = plan.plugins,
          .limits = {std::max(plan.limits.timeoutSeconds, usual.timeoutSeconds),
                     std::max(plan.limits.memoryBytes, usual.memoryBytes)},
          .installation = installation,
          .extraSeconds = double(input.size()) / slowBytesPerSecond};
}

Expected<ProcessRequest> slotbench::makeWorkerRequest(const WorkerCall &call) {
  Expected<std::string> program =
      findProgram(call.worker == Probe::CountingMalloc ? "slotbench-heap-worker"
                                                       : "slotbench-worker",
                  call.installation);
  if (!program)
    return program.takeError();

  ProcessRequest request = {{*program}, call.input, call.limits};
  append_range(request.argv, call.arguments);
  append_range(request.argv, pluginArguments(call.plugins));
  request.limits.timeoutSeconds += call.extraSeconds;
  // Room for IR that is printed back as text.
  request.maxOutputBytes += call.input.size() * 32;
  // Counting memory may promote twice, and shares the machine with other
  // workers, so it gets wider limits.
  if (call.worker == Probe::CountingMalloc) {
    request.fixedAddresses = true;
    request.limits.timeoutSeconds *= 4;
    request.limits.memoryBytes += request.limits.memoryBytes / 4;
  }
  if (call.worker == Probe::Callgrind)
    runUnderCallgrind(request, {"--instr-atstart=no"});
  return request;
}

static Sample crash(Error error) {
  return {.status = Status::Crash, .message = toString(std::move(error))};
}

static Sample decodeSample(StringRef json) {
  Expected<Results> results = parseResults(json, "the worker's answer");
  if (!results)
    return crash(results.takeError());
  if (results->samples.size() != 1)
    return crash(fail("the worker's answer has no row"));
  return std::move(results->samples.front());
}

static Sample describeDeath(ProcessResult &ended, const Limits &limits) {
  return {.status = failureOf(ended),
          .message =
              "the worker " + describeEndingUnderCallgrind(ended, limits)};
}

static Expected<ProcessResult> runWorker(const WorkerCall &call) {
  Expected<ProcessRequest> request = makeWorkerRequest(call);
  return request ? runProcess(*request) : request.takeError();
}

Sample slotbench::callWorker(const WorkerCall &call) {
  Expected<ProcessResult> ended = runWorker(call);
  if (!ended)
    return crash(ended.takeError());
  if (!ended->succeeded() || !StringRef(ended->output).contains('\0'))
    return describeDeath(*ended, call.limits);
  return decodeSample(StringRef(ended->output).split('\0').first);
}

Sample slotbench::awaitCountedSample(RestartingProcess &worker,
                                     const Limits &limits) {
  // For each --part, the worker forks a process that writes a profile of the
  // whole pipeline, one of each pass if there are several, and one at exit. The
  // worker of release 0.1.0 writes only the last, which then covers the whole.
  std::vector<Profile> profiles;
  Sample sample;
  if (Error error = worker.await([&](ProcessResult &streams) {
        size_t end = streams.output.find('\0');
        if (end == std::string::npos)
          return false;
        while (profiles.empty() || !profiles.back().isAtExit) {
          std::optional<Profile> profile = takeProfile(streams.errors);
          if (!profile)
            return false;
          profiles.push_back(std::move(*profile));
        }
        sample = decodeSample(streams.output.substr(0, end));
        streams.output.erase(0, end + 1);
        return true;
      }))
    return crash(std::move(error));
  if (!worker.isRunning())
    return describeDeath(worker.getDeath(), limits);
  if (!sample.ok())
    return sample;
  sample.values[Metric::Instructions] = profiles.front().instructions;
  sample.functionInstructions = profiles.front().heaviestFunctions();
  for (auto [pass, profile] :
       zip(sample.passes, drop_begin(profiles, sample.passes.size() > 1)))
    pass.instructions = profile.instructions;
  return sample;
}

PreparedIr slotbench::prepareInWorker(std::vector<std::string> options,
                                      StringRef input, const Plan &plan) {
  options.emplace_back("--prepare");
  WorkerCall call = makeUnmeasuredCall(std::move(options), input, plan);
  Expected<ProcessResult> ended = runWorker(call);
  if (!ended)
    return {PreparedIr::Crashed, toString(ended.takeError())};
  PreparedIr prepared;
  StringRef answer = ended->output;
  if (!ended->succeeded() || !takeRecord(answer, prepared))
    return {PreparedIr::Crashed, describeDeath(*ended, call.limits).message};
  return prepared;
}
