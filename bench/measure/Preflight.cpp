// Tries the variants, reads the files side by side, and holds a resumed run
// against its rows.

#include "bench/measure/Preflight.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Errors.h"
#include "bench/support/Parallel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

#include <atomic>

using namespace llvm;
using namespace slotbench;

static Error checkVariant(const VariantSpec &variant, const Plan &plan) {
  Sample sample = callWorkerForChore({"--try", variantArgument(variant)}, "",
                                     plan, variant.installation)
                      .sample;
  if (sample.ok())
    return Error::success();
  return fail("{0}: {1}", variant.label, sample.message);
}

Error slotbench::checkVariants(const Plan &plan) {
  for (const std::string &metric : plan.metrics)
    if (findProbe(metric)->host == Probe::Callgrind &&
        !sys::findProgramByName("valgrind"))
      return fail("the metric '{0}' needs valgrind, which is not in PATH",
                  metric);
  std::map<std::string, VariantSpec> doubtful;
  if (!pluginArguments(plan.plugins).empty())
    doubtful[""] = {.label = "plugins", .body = "clone"};
  for (const Group &group : plan.groups) {
    if (const std::string &setup = group.workload.setup; !setup.empty())
      doubtful[setup] = {
          .kind = VariantSpec::Pipeline, .label = "setup", .body = setup};
    for (const VariantSpec &variant : group.variants)
      if (variant.kind == VariantSpec::Pipeline ||
          !variant.installation.empty())
        doubtful[variant.spelling] = variant;
  }
  for (const VariantSpec &variant : make_second_range(doubtful))
    if (Error error = checkVariant(variant, plan))
      return error;
  return Error::success();
}

static unsigned chooseJobs(const Plan &plan) {
  uint64_t largest = 0;
  for (const Group &group : plan.groups) {
    const Workload &workload = group.workload;
    if (!workload.isFile())
      continue;
    // A set-up step is timed, and so has the machine to itself.
    if (!workload.setup.empty())
      return 1;
    largest = std::max(largest, workload.getFileBytes());
  }
  return workersThatFit(largest);
}

/// The error names every malformed file.
static Expected<std::vector<SharedInput>> prepareFiles(const Plan &plan,
                                                       Progress &progress) {
  std::vector<SharedInput> files(plan.groups.size());
  std::vector<std::string> problems(files.size());
  std::atomic<size_t> heldBytes = 0;
  runInParallel(files.size(), chooseJobs(plan), [&](size_t index) {
    const Group &group = plan.groups[index];
    if (!group.workload.isFile())
      return;
    progress.show("reading " + group.workload.path);
    Expected<Input> input = prepareInput(group, 0, plan);
    if (!input)
      problems[index] = toString(input.takeError());
    else if ((heldBytes += input->getBytes()) <= kMaxWaitingBytes)
      files[index] = std::make_shared<Input>(std::move(*input));
    else
      files[index] = std::make_shared<Input>(
          Input{.slots = input->slots, .hash = input->hash});
  });
  erase(problems, "");
  if (!problems.empty())
    return fail("{0}", join(problems, "\n"));
  return files;
}

/// The plan's hash covers names. This covers what the names stand for.
static Error checkResumedRows(const Journal &journal, const Group &group,
                              const Input *file) {
  const std::string &name = group.workload.name;
  if (file && journal.hasOtherInput(name, file->hash))
    return fail("cannot resume: {0} has changed", group.workload.path);
  for (const VariantSpec &variant : group.variants)
    for (uint64_t slots : file ? ArrayRef(file->slots) : ArrayRef(group.sizes))
      for (const Sample &row : journal.rowsOf({name, variant.label, slots}))
        if (row.recipe.variant != variant.spelling)
          return fail("cannot resume: the variant '{0}' was '{1}'",
                      variant.label, row.recipe.variant);
  return Error::success();
}

Expected<std::vector<SharedInput>> slotbench::preflight(const Plan &plan,
                                                        const Journal &journal,
                                                        Progress &progress) {
  if (Error error = checkVariants(plan))
    return error;
  Expected<std::vector<SharedInput>> files = prepareFiles(plan, progress);
  if (!files)
    return files;
  for (auto [group, file] : zip_equal(plan.groups, *files))
    if (Error error = checkResumedRows(journal, group, file.get()))
      return error;
  return files;
}
