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

Expected<ProcessRequest> slotbench::makeWorkerRequest(const WorkerCall &call) {
  Expected<std::string> program =
      findProgram(call.host == Probe::CountingMalloc ? "slotbench-heap-worker"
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
  // A count may promote twice, and shares the machine with other counts.
  if (call.host == Probe::CountingMalloc) {
    request.fixedAddresses = true;
    request.limits.timeoutSeconds *= 4;
    request.limits.memoryBytes += request.limits.memoryBytes / 4;
  }
  if (call.host == Probe::Callgrind)
    runUnderCallgrind(request, {"--instr-atstart=no"});
  return request;
}

static Sample crash(Error error) {
  return {.status = Status::Crash, .message = toString(std::move(error))};
}

static Sample decodeAnswer(StringRef json) {
  Expected<Results> results = parseResults(json, "the worker's answer");
  if (!results)
    return crash(results.takeError());
  if (results->samples.size() != 1)
    return crash(fail("the worker's answer has no row"));
  return std::move(results->samples.front());
}

/// Takes the profiles of one process: of the whole variant, of each pass if
/// there are several, and of the exit. The worker of an older build has only
/// the last, which is then of the whole variant.
static void addProfiles(Sample &sample, std::string &errors) {
  std::vector<Profile> profiles;
  while (std::optional<Profile> profile = takeProfile(errors))
    if (profiles.emplace_back(std::move(*profile)).isAtExit)
      break;
  if (!sample.ok())
    return;
  if (profiles.empty()) {
    sample = crash(fail("Callgrind wrote no profile"));
    return;
  }
  sample.values[Metric::Instructions] = profiles.front().instructions;
  sample.functionInstructions = profiles.front().heaviestFunctions();
  for (auto [pass, profile] :
       zip(sample.passes, drop_begin(profiles, sample.passes.size() > 1)))
    pass.instructions = profile.instructions;
}

/// Leaves what follows the answers in `rest`.
static std::vector<Sample> run(const WorkerCall &call, size_t parts,
                               std::string &rest) {
  Expected<ProcessRequest> request = makeWorkerRequest(call);
  Expected<ProcessResult> result =
      request ? runProcess(*request) : request.takeError();
  if (!result)
    return {crash(result.takeError())};

  std::vector<Sample> samples;
  StringRef output = result->output;
  // An answer counts once its process has lived to write all of it.
  size_t whole = result->succeeded() ? parts : parts - 1;
  while (samples.size() < whole && output.contains('\0')) {
    auto [json, after] = output.split('\0');
    samples.push_back(decodeAnswer(json));
    if (call.host == Probe::Callgrind)
      addProfiles(samples.back(), result->errors);
    output = after;
  }
  rest = output;
  if (samples.size() == parts)
    return samples;
  samples.push_back({.status = failureOf(*result),
                     .message = "the worker " + describeEndingUnderCallgrind(
                                                    *result, call.limits)});
  return samples;
}

WorkerAnswer slotbench::callWorker(const WorkerCall &call) {
  WorkerAnswer answer;
  answer.sample = std::move(run(call, 1, answer.ir).front());
  return answer;
}

std::vector<Sample> slotbench::callWorkerOnParts(const WorkerCall &call,
                                                 size_t parts) {
  std::string unused;
  return run(call, parts, unused);
}

WorkerAnswer slotbench::callWorkerForChore(std::vector<std::string> arguments,
                                           StringRef bytes, const Plan &plan,
                                           StringRef installation) {
  constexpr double slowBytesPerSecond = 2e6;
  const Limits usual = Plan().limits;
  return callWorker(
      {.arguments = std::move(arguments),
       .input = bytes,
       .plugins = plan.plugins,
       .limits = {std::max(plan.limits.timeoutSeconds, usual.timeoutSeconds),
                  std::max(plan.limits.memoryBytes, usual.memoryBytes)},
       .installation = installation,
       .extraSeconds = double(bytes.size()) / slowBytesPerSecond});
}
