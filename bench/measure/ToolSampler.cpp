// Runs an external mlir-opt-like tool, verifies its output, and measures it.

#include "bench/measure/ToolSampler.h"
#include "bench/measure/Failure.h"
#include "bench/measure/PassCounter.h"
#include "bench/measure/ToolPasses.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Memo.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

/// Functions are timed alone only if the whole input took this long. The timing
/// report has a resolution of 0.1 ms, so quicker functions would show as noise.
static constexpr double kLeastSecondsForFunctions = 0.01;

static void setFailure(Sample &sample, Status status, const Twine &message) {
  sample.status = status;
  sample.message = message.str();
}

CountedIr slotbench::countWithTool(const VariantSpec &tool, StringRef ir,
                                   const Plan &plan) {
  ProcessResult generic = printGenericForm(tool, ir, plan.limits);
  if (generic.succeeded() &&
      StringRef(generic.output).contains("\"builtin.module\""))
    if (PreparedIr read = prepareInWorker({"--generic"}, generic.output, plan);
        read.ok())
      return {.counts = read.counts};
  // The tool cannot print the generic form, or prints one that we cannot parse.
  ToolRun run = runTool(tool, ir, plan.limits);
  if (run.status != Status::Ok)
    return {.status = run.status, .message = run.message};
  return {.message = "only the tool can read this IR, so it is not counted"};
}

/// Catches a tool that prints garbage. Having the tool parse its own output is
/// not enough, since a tool that ignores its input would report no error.
static bool looksLikeModule(StringRef output) {
  return output.starts_with("ML\xefR") ||
         (output.contains("module") && output.contains('}'));
}

/// Verifies and counts a tool's output. If our MLIR cannot parse it, it is
/// either garbage or in a dialect or syntax that only the tool knows. The
/// tool's own parser and verifier tell which.
static CountedIr countOutput(const SampleRequest &request, StringRef output) {
  PreparedIr read = prepareInWorker({}, output, request.plan);
  if (read.ok())
    return {.counts = read.counts};
  if (read.problem == PreparedIr::DoesNotParse && looksLikeModule(output))
    if (CountedIr counted =
            countWithTool(request.variant, output, request.plan);
        counted.status == Status::Ok)
      return counted;
  return {Status::InvalidIr, (read.problem == PreparedIr::Crashed
                                  ? "the output could not be checked: "
                                  : "the output is not valid MLIR: ") +
                                 read.message};
}

static void checkOutput(const SampleRequest &request, StringRef output,
                        Sample &sample) {
  // Repeated runs nearly always print the same output, so cache the check.
  static Memo<std::pair<std::vector<std::string>, uint64_t>, CountedIr> known;
  const CountedIr &counted =
      known.get({request.variant.command, xxh3_64bits(output)},
                [&] { return countOutput(request, output); });
  setFailure(sample, counted.status, counted.message);
  if (counted.counts)
    recordOutput(*counted.counts, sample);
}

/// Runs the tool under Callgrind. Its timing report stays off, since reading
/// clocks would make the count vary.
static void countInstructions(const SampleRequest &request, Sample &sample) {
  ProcessRequest process = makeToolRequest(
      request.variant.command, request.input.source, request.plan.limits);
  runUnderCallgrind(process, {kCountInPassManager, "--trace-children=yes"});
  Expected<ProcessResult> ended = runProcess(process);
  if (!ended)
    return setFailure(sample, Status::Crash, toString(ended.takeError()));
  if (!ended->succeeded())
    return setFailure(sample, failureOf(*ended),
                      "under Callgrind, the tool " +
                          describeEndingUnderCallgrind(*ended, process.limits));

  // Each process of a wrapper script leaves a profile. The largest is that of
  // the process that ran the passes.
  Profile passes;
  while (std::optional<Profile> profile = takeProfile(ended->errors))
    if (profile->instructions > passes.instructions)
      passes = std::move(*profile);
  if (!passes.instructions)
    return setFailure(sample, Status::Unsupported, kNoPassManagerSymbol);
  sample.values[Metric::Instructions] = passes.instructions;
  sample.functionInstructions = passes.heaviestFunctions();
}

static void countInstructionsByPass(const SampleRequest &request,
                                    Sample &sample) {
  if (sample.passes.size() == 1)
    sample.passes.front().instructions = sample.values[Metric::Instructions];
  if (getToolSteps(request.variant, request.plan.limits).steps.size() < 2)
    return;
  std::vector<PassCounts> counts =
      createToolCounter(request.variant, request.plan, /*timeoutSeconds=*/0)
          ->count(&request.input);
  for (const CountedPass &counted : counts.front().passes)
    for (PassCost &pass : sample.passes)
      if (pass.name == counted.name)
        pass.instructions = counted.profile.instructions;
}

/// Times the tool on some of the input's functions, each alone. A function that
/// the tool refuses on its own is left out.
static std::vector<IrFunctionCost> timeFunctions(const SampleRequest &request) {
  PreparedIr input = prepareInWorker({"--emit=functions"},
                                     request.input.bytecode, request.plan);
  std::vector<IrFunctionCost> costs;
  ArrayRef<ListedPass> passes =
      getToolPasses(request.variant, request.plan.limits);
  for (const IsolatedFunction &function : input.functions)
    if (ToolRun run =
            runTool(request.variant, function.ir, request.plan.limits);
        run.status == Status::Ok)
      costs.push_back({function.name, function.ops,
                       nameTimedPasses(run, passes).seconds * 1e9});
  stable_sort(costs, [](const IrFunctionCost &a, const IrFunctionCost &b) {
    return a.nanoseconds > b.nanoseconds;
  });
  return costs;
}

Sample slotbench::sampleInTool(const SampleRequest &request) {
  const VariantSpec &tool = request.variant;
  const Limits &limits = request.plan.limits;
  ToolRun run = runTool(tool, request.input.source, limits);
  Sample sample = {.status = run.status, .message = run.message};
  if (sample.ok())
    checkOutput(request, run.output, sample);
  if (!sample.ok()) {
    findFailedPass(tool, request.input.source, limits, sample);
    return sample;
  }

  sample.toolVersion = getToolVersion(tool, limits);
  if (findProbe(request.metric)->worker == Probe::Callgrind)
    countInstructions(request, sample);
  if (!sample.ok())
    return sample;
  ToolTimes times = nameTimedPasses(run, getToolPasses(tool, limits));
  sample.values[Metric::Time] = times.seconds * 1e9;
  sample.values[Metric::PeakRss] = run.peakRssBytes;
  sample.values[Metric::EmptyRss] = getEmptyRssBytes(tool, limits);
  sample.passes = std::move(times.passes);
  if (sample.values[Metric::Instructions])
    countInstructionsByPass(request, sample);
  if (request.wantsIrFunctions() &&
      run.passSeconds >= kLeastSecondsForFunctions)
    sample.irFunctions = timeFunctions(request);
  return sample;
}
