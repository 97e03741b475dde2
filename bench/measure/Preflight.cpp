// Before a run, tries the variants (the passes and tools to measure), prepares
// the inputs, and checks that a resumed run still measures the same things.

#include "bench/measure/Preflight.h"
#include "bench/measure/Tool.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Errors.h"
#include "bench/support/Parallel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

#include <atomic>

using namespace llvm;
using namespace slotbench;

/// Whether a tool's process ended before it looked at any IR.
static bool failedToStart(const ProcessResult &result) {
  // The exit codes of a shell or of the dynamic loader that could not run a
  // program, and the words of LLVM's and MLIR's parsers of options.
  constexpr int cannotExecute = 126, notFound = 127;
  StringRef errors = result.errors;
  return result.ending == ProcessResult::Exited && result.code != 0 &&
         (result.code == cannotExecute || result.code == notFound ||
          errors.contains("Unknown command line argument") ||
          errors.contains("does not refer to a registered pass"));
}

/// Fails only if the tool cannot start. If it starts and then crashes or hangs,
/// that is a result about the tool, which the measurements will show.
static Error checkTool(const VariantSpec &tool, const Plan &plan) {
  constexpr double secondsToStart = 5;
  Limits limits = plan.limits;
  limits.timeoutSeconds = std::min(limits.timeoutSeconds, secondsToStart);
  Expected<ProcessResult> result =
      runProcess(makeToolRequest(tool.command, kEmptyModule, limits));
  if (!result)
    return fail("{0}: {1}", tool.label, toString(result.takeError()));
  if (failedToStart(*result))
    return fail("{0}: {1} cannot start: it {2}", tool.label,
                tool.command.front(), describeEnding(*result, limits));
  return Error::success();
}

static Error checkVariant(const VariantSpec &variant, const Plan &plan) {
  if (variant.isTool())
    return checkTool(variant, plan);
  Sample sample = callWorker(makeUnmeasuredCall(
      {"--try", variantArgument(variant)}, "", plan, variant.installation));
  if (sample.ok())
    return Error::success();
  return fail("{0}: {1}", variant.label, sample.message);
}

Error slotbench::checkVariants(const Plan &plan) {
  for (const std::string &metric : plan.metrics)
    if (findProbe(metric)->worker == Probe::Callgrind &&
        !sys::findProgramByName("valgrind"))
      return fail("the metric '{0}' needs valgrind, which is not in PATH",
                  metric);
  std::map<std::string, VariantSpec> toTry;
  if (!pluginArguments(plan.plugins).empty())
    toTry[""] = {.label = "plugins", .body = "clone"};
  for (const CellGroup &group : plan.groups) {
    if (const std::string &setup = group.workload.setup; !setup.empty())
      toTry[setup] = {
          .kind = VariantSpec::Pipeline, .label = "setup", .body = setup};
    for (const VariantSpec &variant : group.variants)
      if (variant.kind != VariantSpec::BuiltIn || !variant.installation.empty())
        toTry[variant.spelling] = variant;
  }
  auto variants = to_vector<0>(make_second_range(toTry));
  return tryInParallel(
      variants.size(),
      [&](size_t index) { return checkVariant(variants[index], plan); },
      workersThatFit(0));
}

static unsigned chooseJobs(const Plan &plan) {
  uint64_t largest = 0;
  for (const CellGroup &group : plan.groups) {
    const Workload &workload = group.workload;
    // Set-up passes are timed, so nothing else may run beside them.
    if (!workload.isFamily() && !workload.setup.empty())
      return 1;
    largest = std::max(largest, workload.getFileBytes());
  }
  return workersThatFit(largest);
}

/// Prepares the input of one workload at each size. `heldBytes` sums the IR in
/// memory for all workloads, so that it can be kept within `kMaxWaitingBytes`.
static Expected<GroupInputs> prepareGroup(const CellGroup &group,
                                          const Plan &plan,
                                          std::atomic<size_t> &heldBytes) {
  auto sources = readSources(group.workload, group.sizes, plan.limits);
  if (!sources)
    return sources.takeError();
  GroupInputs inputs;
  for (auto [size, source] : zip_equal(group.sizes, *sources)) {
    Expected<Input> input = prepareInput(group, size, std::move(source), plan);
    if (!input)
      return input.takeError();
    bool fits = (heldBytes += input->getBytes()) <= kMaxWaitingBytes;
    inputs.push_back(std::make_shared<Input>(
        fits ? std::move(*input)
             : Input{.slots = input->slots, .hash = input->hash}));
  }
  return inputs;
}

/// Prepares all inputs but those of built-in generators. Reports every failure.
static Expected<std::vector<GroupInputs>> prepareGroups(const Plan &plan,
                                                        Progress &progress) {
  std::vector<GroupInputs> inputs(plan.groups.size());
  std::vector<std::string> problems(inputs.size());
  std::atomic<size_t> heldBytes = 0;
  runInParallel(inputs.size(), chooseJobs(plan), [&](size_t index) {
    const CellGroup &group = plan.groups[index];
    if (group.workload.isFamily())
      return;
    progress.show("reading " + group.workload.name);
    problems[index] =
        toString(prepareGroup(group, plan, heldBytes).moveInto(inputs[index]));
  });
  erase(problems, "");
  if (!problems.empty())
    return fail("{0}", join(problems, "\n"));
  return inputs;
}

/// A resumed run has the same names of workloads and variants as before. This
/// checks that those names still stand for the same IR and the same passes.
static Error checkResumedRows(const Journal &journal, const CellGroup &group,
                              const GroupInputs &inputs) {
  const Workload &workload = group.workload;
  for (const Sample &row : journal.firstRowsOf(workload.name)) {
    for (const VariantSpec &variant : group.variants)
      if (row.cell.variant == variant.label &&
          row.recipe.variant != variant.spelling)
        return fail("cannot resume: the variant '{0}' was '{1}'", variant.label,
                    row.recipe.variant);
    for (const SharedInput &input : inputs)
      if ((workload.isFile() || row.cell.slots == input->slots) &&
          !row.inputHash.empty() && row.inputHash != input->hash)
        return fail("cannot resume: {0} has changed",
                    describeSource(workload, input->slots));
  }
  return Error::success();
}

Expected<std::vector<GroupInputs>> slotbench::preflight(const Plan &plan,
                                                        const Journal &journal,
                                                        Progress &progress) {
  if (Error error = checkVariants(plan))
    return error;
  Expected<std::vector<GroupInputs>> inputs = prepareGroups(plan, progress);
  if (!inputs)
    return inputs;
  for (auto [group, ofGroup] : zip_equal(plan.groups, *inputs))
    if (Error error = checkResumedRows(journal, group, ofGroup))
      return error;
  return inputs;
}
