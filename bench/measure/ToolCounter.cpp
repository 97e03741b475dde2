// Counts the instructions of each pass of an mlir-opt-like tool. Each pass
// first runs natively, to give the input of the next. Then one process under
// Callgrind reruns each pass on its input, as a part of a --split-input-file.

#include "bench/measure/Failure.h"
#include "bench/measure/PassCounter.h"
#include "bench/measure/ToolPasses.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kSplitMarker = "// -----";

/// Returns the number of names and numbers in `ir`: a measure of its size that
/// does not depend on layout or on the lengths of names.
static uint64_t countWords(StringRef ir) {
  uint64_t words = 0;
  bool wasInWord = false;
  for (char c : ir) {
    bool isInWord = isAlnum(c) || c == '_' || c == '.';
    words += isInWord && !wasInWord;
    wasInWord = isInWord;
  }
  return words;
}

namespace {

/// An input whose passes are still to be counted.
struct Job {
  PassCounts *counts;
  /// The input of each pass, with a split marker before it.
  std::string parts;
  bool isFirstOfWorkload;

  /// The first job of a process, or of a workload, also fills caches that later
  /// jobs find ready. So it runs twice, and the second run counts.
  int getRuns(bool isFirstOfProcess) const {
    return isFirstOfProcess || isFirstOfWorkload ? 2 : 1;
  }
};

class ToolCounter final : public PassCounter {
public:
  ToolCounter(const VariantSpec &variant, const Plan &plan, double seconds)
      : variant(variant), limits(plan.limits), timeoutSeconds(seconds),
        tool(getToolSteps(variant, plan.limits)) {}

  std::vector<PassCounts> count(ArrayRef<const Input *> inputs) override;
  bool isSlowToStart() const override { return true; }

private:
  std::string runPasses(std::string ir, PassCounts &counts) const;
  ProcessRequest makeRequest(ArrayRef<Job> jobs, std::string &file) const;
  void profile(ArrayRef<Job> jobs) const;

  const VariantSpec &variant;
  Limits limits;
  double timeoutSeconds;
  const ToolSteps &tool;
};

} // namespace

/// Runs each pass natively, and returns the text for `Job::parts`. Fills in all
/// of `counts` but the profiles.
std::string ToolCounter::runPasses(std::string ir, PassCounts &counts) const {
  if (StringRef(ir).contains('\0') || StringRef(ir).contains(kSplitMarker))
    ir = printGenericForm(variant, ir, limits).output;
  counts.inputSize = countWords(ir);
  std::string parts;
  for (const ToolSteps::Step &step : tool.steps) {
    ir += step.request;
    parts += ("\n" + kSplitMarker + "\n" + ir).str();
    ProcessResult ended =
        askTool(tool.command, ir, limits, {"--mlir-print-op-generic"});
    if (!ended.succeeded()) {
      counts.fail(failureOf(ended), "the tool " + describeEnding(ended, limits),
                  step.name);
      return "";
    }
    ir = std::move(ended.output);
    counts.passes.push_back({.name = step.name, .outputSize = countWords(ir)});
  }
  return parts;
}

/// Describes a process that runs all `jobs`, and puts its input in `file`.
ProcessRequest ToolCounter::makeRequest(ArrayRef<Job> jobs,
                                        std::string &file) const {
  for (auto [index, job] : enumerate(jobs))
    for (int runs = job.getRuns(index == 0); runs > 0; --runs)
      file += job.parts;
  file.erase(0, kSplitMarker.size() + 2);
  ProcessRequest request =
      makeToolRequest(tool.command, file, limits,
                      {"--split-input-file", "--mlir-print-assume-verified"});
  runUnderCallgrind(request,
                    {kCountInPassManager, "--trace-children=yes",
                     "--dump-after=mlir::PassManager::run(mlir::Operation*)"});
  if (timeoutSeconds > 0)
    request.limits.timeoutSeconds = timeoutSeconds;
  return request;
}

/// Waits for the profile of the tool's next run of a pass manager.
static Error awaitProfile(RestartingProcess &process, Profile &next) {
  return process.await([&](ProcessResult &streams) {
    while (std::optional<Profile> profile = takeProfile(streams.errors))
      if (!profile->isAtExit) {
        next = std::move(*profile);
        return true;
      }
    return false;
  });
}

/// Gives each pass of `counts` its profile. Returns false, with the failure in
/// `counts`, if the process dies first.
static bool awaitProfiles(RestartingProcess &process, const Limits &limits,
                          PassCounts &counts) {
  for (CountedPass &pass : counts.passes) {
    if (Error error = awaitProfile(process, pass.profile))
      counts.fail(Status::Crash, toString(std::move(error)), "");
    else if (process.isRunning())
      continue;
    else if (ProcessResult &ended = process.getDeath(); ended.succeeded())
      counts.fail(Status::Unsupported, kNoPassManagerSymbol, "");
    else
      counts.fail(failureOf(ended),
                  "under Callgrind, the tool " +
                      describeEndingUnderCallgrind(ended, limits),
                  pass.name);
    return false;
  }
  return true;
}

void ToolCounter::profile(ArrayRef<Job> jobs) const {
  ArrayRef<Job> jobsOfProcess;
  Limits processLimits;
  RestartingProcess process([&](std::string &file) {
    jobsOfProcess = jobs;
    ProcessRequest request = makeRequest(jobs, file);
    processLimits = request.limits;
    return request;
  });
  for (; !jobs.empty(); jobs = jobs.drop_front())
    for (int runs = jobs.front().getRuns(!process.isRunning()); runs > 0;
         --runs)
      if (!awaitProfiles(process, processLimits, *jobs.front().counts))
        break;
  // Profiles are matched with passes by their order alone, so if the tool
  // writes an extra profile, none of the matches can be trusted.
  if (Profile surplus; process.isRunning())
    cantFail(awaitProfile(process, surplus));
  if (process.isRunning())
    for (const Job &job : jobsOfProcess)
      job.counts->fail(Status::Unsupported,
                       "the tool runs more than one pass manager on a module",
                       "");
}

std::vector<PassCounts> ToolCounter::count(ArrayRef<const Input *> inputs) {
  std::vector<PassCounts> all(inputs.size());
  std::vector<Job> jobs;
  const Input *previous = nullptr;
  for (auto [input, counts] : zip_equal(inputs, all)) {
    bool isNextSize = previous && previous->workload == input->workload &&
                      previous->slots < input->slots;
    if (std::string parts = runPasses(input->source, counts); !parts.empty())
      jobs.push_back({&counts, std::move(parts), !isNextSize});
    previous = input;
  }
  profile(jobs);
  return all;
}

std::unique_ptr<PassCounter>
slotbench::createToolCounter(const VariantSpec &variant, const Plan &plan,
                             double timeoutSeconds) {
  return std::make_unique<ToolCounter>(variant, plan, timeoutSeconds);
}
