// Counts a tool's passes. Each pass first runs at full speed, to give the input
// of the next. Then one process under Callgrind runs every pass on its input
// again, each as a part of a file that --split-input-file divides.

#include "bench/measure/Failure.h"
#include "bench/measure/PassCounter.h"
#include "bench/measure/ToolPasses.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kSplitMarker = "// -----";

/// The number of names and numbers, which layout and the lengths of names do
/// not change.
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
  /// A first run on a workload also fills tables that later runs find ready, so
  /// it is repeated.
  bool isFirstOfWorkload;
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
  size_t profile(ArrayRef<Job> jobs) const;

  const VariantSpec &variant;
  Limits limits;
  double timeoutSeconds;
  const ToolSteps &tool;
};

} // namespace

/// Returns the `parts` of a job, and fills in all of `counts` but the profiles.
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

/// Returns how many of `jobs` are settled, which is at least one.
size_t ToolCounter::profile(ArrayRef<Job> jobs) const {
  std::vector<size_t> order;
  std::string file;
  for (auto [index, job] : enumerate(jobs))
    for (int runs = index == 0 || job.isFirstOfWorkload ? 2 : 1; runs; --runs) {
      order.push_back(index);
      file += job.parts;
    }
  file.erase(0, kSplitMarker.size() + 2);
  ProcessRequest request =
      makeToolRequest(tool.command, file, limits,
                      {"--split-input-file", "--mlir-print-assume-verified"});
  runUnderCallgrind(request,
                    {kCountInPassManager, "--trace-children=yes",
                     "--dump-after=mlir::PassManager::run(mlir::Operation*)"});
  if (timeoutSeconds > 0)
    request.limits.timeoutSeconds = timeoutSeconds;
  Expected<std::unique_ptr<Process>> started = Process::start(request);
  if (!started) {
    jobs.front().counts->fail(Status::Crash, toString(started.takeError()), "");
    return 1;
  }
  Process &process = **started;
  process.closeInputWhenSent();

  auto takeNext = [&](Profile &next) {
    std::optional<Profile> taken;
    process.waitUntil([&](ProcessResult &streams) {
      while (!taken && (taken = takeProfile(streams.errors)))
        if (taken->isAtExit)
          taken.reset();
      return taken.has_value();
    });
    if (taken)
      next = std::move(*taken);
    return taken.has_value();
  };
  for (size_t index : order) {
    PassCounts &counts = *jobs[index].counts;
    for (CountedPass &pass : counts.passes) {
      if (takeNext(pass.profile))
        continue;
      ProcessResult ended = process.finish();
      if (ended.succeeded())
        counts.fail(Status::Unsupported, kNoPassManagerSymbol, "");
      else
        counts.fail(failureOf(ended),
                    "under Callgrind, the tool " +
                        describeEndingUnderCallgrind(ended, request.limits),
                    pass.name);
      return index + 1;
    }
  }
  // Profiles are matched with passes by their order alone.
  if (Profile surplus; takeNext(surplus))
    for (const Job &job : jobs)
      job.counts->fail(Status::Unsupported,
                       "the tool runs more than one pass manager on a module",
                       "");
  return jobs.size();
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
  for (ArrayRef<Job> left = jobs; !left.empty();)
    left = left.drop_front(profile(left));
  return all;
}

std::unique_ptr<PassCounter>
slotbench::createToolCounter(const VariantSpec &variant, const Plan &plan,
                             double timeoutSeconds) {
  return std::make_unique<ToolCounter>(variant, plan, timeoutSeconds);
}
