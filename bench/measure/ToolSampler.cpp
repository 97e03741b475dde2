// Runs a tool, has its output checked, and counts its instructions.

#include "bench/measure/ToolSampler.h"
#include "bench/measure/Callgrind.h"
#include "bench/measure/Failure.h"
#include "bench/measure/Tool.h"
#include "bench/measure/WorkerCall.h"

using namespace llvm;
using namespace slotbench;

static void setFailure(Sample &sample, Status status, const Twine &message) {
  sample.status = status;
  sample.message = message.str();
}

/// Output that we cannot parse is either in a dialect or a syntax of the tool's
/// own, or garbage. The tool's parser and verifier tell which, but a tool that
/// prints garbage may well ignore its input, so the text must have a module.
static bool isToolsOwnIr(const SampleRequest &request, StringRef output) {
  bool hasModule = output.starts_with("ML\xefR") ||
                   (output.contains("module") && output.contains('}'));
  return hasModule &&
         runTool(request.variant, output, request.plan.limits).status ==
             Status::Ok;
}

static void checkOutput(const SampleRequest &request, StringRef output,
                        Sample &sample) {
  Sample read = callWorkerForChore({"--prepare"}, output, request.plan).sample;
  bool isUnparsable = read.status == Status::Unsupported;
  if (read.ok()) {
    for (Metric figure : {Metric::SlotsLeft, Metric::BlockArgs})
      sample.values[figure] = read.values[figure];
  } else if (isUnparsable && isToolsOwnIr(request, output)) {
    sample.message = "only the tool can read its output, so slots left and "
                     "block arguments are not counted";
  } else if (isUnparsable || read.status == Status::InvalidIr) {
    setFailure(sample, Status::InvalidIr,
               "the output is not valid MLIR: " + read.message);
  } else {
    setFailure(sample, Status::InvalidIr,
               "the output could not be checked: " + read.message);
  }
}

/// The run has no timing report, whose clocks would make the count vary.
static void countInstructions(const SampleRequest &request, Sample &sample) {
  ProcessRequest process = makeToolRequest(
      request.variant, request.input.source, request.plan.limits);
  runUnderCallgrind(process, {"--toggle-collect=mlir::PassManager::run(*",
                              "--trace-children=yes"});
  Expected<ProcessResult> ended = runProcess(process);
  if (!ended)
    return setFailure(sample, Status::Crash, toString(ended.takeError()));

  // Each process of a wrapper script leaves a profile, and one ran the passes.
  Profile passes;
  while (std::optional<Profile> profile = takeProfile(ended->errors))
    if (profile->instructions > passes.instructions)
      passes = std::move(*profile);
  if (!ended->succeeded())
    return setFailure(sample, failureOf(*ended),
                      "under Callgrind, the tool " +
                          describeEnding(*ended, process.limits));
  if (!passes.instructions)
    return setFailure(sample, Status::Unsupported,
                      "the tool has no symbol mlir::PassManager::run to count "
                      "instructions in; use a build that is not stripped");
  sample.values[Metric::Instructions] = passes.instructions;
  sample.functionInstructions = std::move(passes.functions);
}

void slotbench::sampleInTool(const SampleRequest &request, Sample &sample) {
  ToolRun run =
      runTool(request.variant, request.input.source, request.plan.limits);
  if (run.status != Status::Ok)
    return setFailure(sample, run.status, run.message);
  sample.toolVersion = getToolVersion(request.variant, request.plan.limits);
  checkOutput(request, run.output, sample);
  if (sample.ok() && findProbe(request.metric)->host == Probe::Callgrind)
    countInstructions(request, sample);
  if (!sample.ok())
    return;
  sample.values[Metric::Time] = run.passSeconds * 1e9;
  sample.values[Metric::PeakRss] = run.peakRssBytes;
}
