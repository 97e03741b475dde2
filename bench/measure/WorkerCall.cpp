// Finds the right worker, runs it, and decodes what it wrote.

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

static Expected<ProcessRequest> makeRequest(const WorkerCall &call) {
  Expected<Installation> installation =
      call.installation.empty() ? Installation::current()
                                : Installation::at(call.installation);
  if (!installation)
    return installation.takeError();
  Expected<std::string> program = installation->findProgram(
      call.host == Probe::CountingMalloc ? "slotbench-heap-worker"
                                         : "slotbench-worker");
  if (!program)
    return program.takeError();

  ProcessRequest request = {{*program}, call.input, call.limits};
  append_range(request.argv, call.arguments);
  append_range(request.argv, pluginArguments(call.plugins));
  // Room for IR that is printed back as text.
  request.maxOutputBytes += call.input.size() * 32;
  // A count may promote twice, and shares the machine with other counts.
  if (call.host == Probe::CountingMalloc) {
    request.limits.timeoutSeconds *= 4;
    request.limits.memoryBytes += request.limits.memoryBytes / 4;
  }
  if (call.host == Probe::Callgrind)
    runUnderCallgrind(request, {"--instr-atstart=no"});
  return request;
}

static Expected<WorkerAnswer> tryWorker(const WorkerCall &call) {
  Expected<ProcessRequest> request = makeRequest(call);
  if (!request)
    return request.takeError();
  Expected<ProcessResult> result = runProcess(*request);
  if (!result)
    return result.takeError();
  std::optional<Profile> profile = takeProfile(result->errors);
  if (!result->succeeded())
    return WorkerAnswer{
        {.status = statusOf(*result),
         .message = "the worker " + describeEnding(*result, request->limits)}};

  auto [json, ir] = StringRef(result->output).split('\0');
  Expected<Results> results = parseResults(json, "the worker's answer");
  if (!results)
    return results.takeError();
  if (results->samples.size() != 1)
    return fail("the worker's answer has no row");
  Sample &sample = results->samples.front();
  if (call.host == Probe::Callgrind && sample.ok()) {
    if (!profile)
      return fail("Callgrind wrote no profile: {0}", result->errors);
    sample.values[Metric::Instructions] = profile->instructions;
    sample.functionInstructions = std::move(profile->functions);
  }
  return WorkerAnswer{std::move(sample), ir.str()};
}

WorkerAnswer slotbench::callWorker(const WorkerCall &call) {
  Expected<WorkerAnswer> answer = tryWorker(call);
  if (answer)
    return std::move(*answer);
  return {{.status = Status::Crash, .message = toString(answer.takeError())}};
}
