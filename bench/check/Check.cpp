// Divides programs among processes of the oracle, which checks that the output
// of a variant (a pass or tool) behaves like its input, and gathers the faults.

#include "bench/check/Check.h"
#include "bench/support/Errors.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

ProgramSet slotbench::programsOf(const CellGroup &group) {
  ProgramSet set = {group.workload.name, {}, group.variants};
  for (uint64_t size : group.sizes)
    set.programs.push_back({group.workload, size});
  return set;
}

ProgramSet slotbench::randomProgramsOf(const CellGroup &group, uint64_t count,
                                       bool mixDialects) {
  ProgramSet set = {group.workload.name, {}, group.variants};
  bool knowsForeignOps = all_of(group.variants, [](const VariantSpec &variant) {
    return variant.kind != VariantSpec::Tool && variant.installation.empty();
  });
  for (uint64_t index = 0; index < count; ++index) {
    Workload workload = group.workload;
    workload.seed += index;
    // The `llvm` dialect has more kinds of access, and so gets more programs.
    if (mixDialects && workload.seed % 3 == 0)
      workload.dialect = SlotDialect::MemRef;
    if (mixDialects && knowsForeignOps && workload.seed % 4 == 0)
      workload.settings.emplace(kForeignSetting, 1);
    set.programs.push_back(
        {workload, group.sizes[workload.seed % group.sizes.size()]});
  }
  return set;
}

namespace {

/// The programs of one set that share a process.
struct Batch {
  size_t set;
  ArrayRef<TestProgram> programs;
  /// The variant that `--no-worse-than` names, if any, comes last.
  std::vector<VariantSpec> variants;
  SetReport report;
};

} // namespace

static std::vector<Batch> makeBatches(ArrayRef<ProgramSet> sets,
                                      const std::optional<VariantSpec> &rival) {
  std::vector<Batch> batches;
  for (auto [index, set] : enumerate(sets)) {
    // A batch is large enough to outweigh the start of a process, and small
    // enough to share out evenly. Both sizes divide 1,000, so that progress can
    // be printed at each thousand programs.
    size_t batchSize = set.programs.size() < 1000 ? 50 : 250;
    for (size_t first = 0; first < set.programs.size(); first += batchSize) {
      batches.push_back(
          {index,
           ArrayRef(set.programs).drop_front(first).take_front(batchSize),
           set.variants});
      if (rival)
        batches.back().variants.push_back(*rival);
    }
  }
  return batches;
}

static void addFaults(SetReport &report, FaultCount added) {
  for (FaultCount &tally : report.faults) {
    if (tally.smallest.variant.label != added.smallest.variant.label ||
        tally.smallest.kind != added.smallest.kind)
      continue;
    tally.count += added.count;
    if (added.smallest.program.size < tally.smallest.program.size)
      tally.smallest = std::move(added.smallest);
    return;
  }
  report.faults.push_back(std::move(added));
}

static Error runBatch(Batch &batch, bool hasRival, const Plan &plan) {
  auto results = judge(batch.programs, batch.variants, plan);
  if (!results)
    return results.takeError();
  SetReport &report = batch.report;
  for (auto [program, result] : zip_equal(batch.programs, *results)) {
    // Every random program should run. One that was only verified would leave
    // the check weaker than it claims to be, so that is an error.
    if (program.workload.family == kRandomFamily && result.isOnlyVerified)
      return fail(
          "the random program of seed {0} and size {1} was not run: {2}",
          program.workload.seed, program.size, result.whyNotRun);
    ++report.programs;
    if (report.whyNotRun.empty())
      report.whyNotRun = result.whyNotRun;
    report.isOnlyVerified |= result.isOnlyVerified;
    for (auto [variant, answer] : zip_first(
             ArrayRef(batch.variants).drop_back(hasRival), result.answers))
      if (answer.status == Status::Unsupported)
        report.unsupported.emplace(variant.label, answer.message);
      else
        ++report.outputsChecked;
    for (Fault &fault : findFaults(program, result, batch.variants, hasRival))
      addFaults(report, {std::move(fault), 1});
  }
  return Error::success();
}

static void merge(SetReport &whole, SetReport part) {
  whole.programs += part.programs;
  whole.outputsChecked += part.outputsChecked;
  if (whole.whyNotRun.empty())
    whole.whyNotRun = std::move(part.whyNotRun);
  whole.isOnlyVerified |= part.isOnlyVerified;
  whole.unsupported.merge(part.unsupported);
  for (FaultCount &tally : part.faults)
    addFaults(whole, std::move(tally));
}

Expected<std::vector<SetReport>>
slotbench::check(ArrayRef<ProgramSet> sets,
                 const std::optional<VariantSpec> &rival, const Plan &plan) {
  std::vector<Batch> batches = makeBatches(sets, rival);
  uint64_t largestFile = 0;
  for (const CellGroup &group : plan.groups)
    largestFile = std::max(largestFile, group.workload.getFileBytes());
  unsigned jobs = workersThatFit(largestFile);
  Progress progress(batches.size());
  if (Error error = tryInParallel(
          batches.size(),
          [&](size_t index) {
            Batch &batch = batches[index];
            const ProgramSet &set = sets[batch.set];
            progress.show(set.name);
            Error error = runBatch(batch, rival.has_value(), plan);
            // Log a line for each thousand programs, and at the end of a set.
            size_t done = batch.programs.end() - set.programs.data();
            bool isWorthALine = done % 1000 == 0 || done == set.programs.size();
            progress.advance(
                1, isWorthALine ? formatv("checked {0} ({1} of {2})", set.name,
                                          done, set.programs.size())
                                      .str()
                                : "");
            return error;
          },
          jobs))
    return error;

  std::vector<SetReport> reports;
  for (const ProgramSet &set : sets)
    reports.push_back({set.name});
  for (Batch &batch : batches)
    merge(reports[batch.set], std::move(batch.report));

  std::vector<Fault *> faults;
  for (SetReport &report : reports)
    for (FaultCount &tally : report.faults)
      faults.push_back(&tally.smallest);
  progress.show("shrinking");
  if (Error error = tryInParallel(
          faults.size(),
          [&](size_t index) {
            return shrink(*faults[index], plan).moveInto(*faults[index]);
          },
          jobs))
    return error;
  return reports;
}

Expected<std::optional<std::string>>
slotbench::findWrongResult(const Workload &workload, const VariantSpec &variant,
                           const Plan &plan) {
  constexpr uint64_t smallSize = 32, largestSetting = 128;
  if (!workload.isFamily())
    return std::nullopt;
  TestProgram program = {workload, smallSize};
  for (uint64_t &value : make_second_range(program.workload.settings))
    value = std::min(value, largestSetting);
  auto results = judge(program, variant, plan);
  if (!results)
    return results.takeError();
  if (!results->front().whyNotRun.empty())
    return fail("the oracle did not run {0}: {1}", workload.name,
                results->front().whyNotRun);
  for (const Fault &fault :
       findFaults(program, results->front(), variant, /*hasRival=*/false))
    if (fault.kind == nameOf(Status::WrongResult))
      return fault.message + "; see " + reproduce(fault, plan);
  return std::nullopt;
}
