// Measures cells: each workload, at each size, under each variant (a pass or
// tool). For a family (a built-in IR generator), the oracle first checks that
// the outputs are correct. Sizes go in ascending order. Timed samples run one
// at a time, and the variants take turns, so that a drift in the machine's
// speed affects all alike. Exact counts are queued until they can fill every
// core.

#include "bench/measure/Runner.h"
#include "bench/measure/Preflight.h"
#include "bench/measure/ReferenceJob.h"
#include "bench/measure/Schedule.h"
#include "bench/plan/Cost.h"
#include "bench/support/Clock.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"

#include "llvm/ADT/ScopeExit.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kCountsPerBatch = 64;

/// Adds the time until the end of the caller's scope to `seconds`.
static auto addElapsedTo(double &seconds) {
  return scope_exit(
      [&seconds, start = Clock::now()] { seconds += secondsSince(start); });
}

static std::string describeOutcome(const Sample &sample, Metric figure) {
  std::string outcome =
      sample.ok() ? formatValue(figure, sample.values[figure].value_or(0))
                  : (nameOf(sample.status) + ": " + sample.message).str();
  return sample.cell.name() + " " + infoOf(figure).name.str() + ": " + outcome;
}

static double estimateWork(const Plan &plan) {
  double work = 0;
  for (const CellGroup &group : plan.groups)
    work += double(estimateCost(group, plan));
  return work;
}

namespace {

/// A count, such as of instructions, that a timed cell still lacks.
struct PendingCount {
  SharedInput input;
  const VariantSpec *variant;
  const Probe *probe;
  double work;
  /// The cell's time, which tells how long counting will take.
  double nanoseconds;
};

class Runner {
public:
  Runner(const Plan &plan, Oracle oracle, Journal &journal, Executor &executor)
      : plan(plan), oracle(oracle), journal(journal), executor(executor),
        progress(estimateWork(plan)) {}

  Expected<TimeSpent> run();

private:
  Error runGroup(const CellGroup &group, GroupInputs inputs);
  Error checkWithOracle(const CellGroup &group);
  Error runSize(const CellGroup &group, size_t step, SharedInput input);
  void skipCellsPastLimits(const CellGroup &group, size_t step);
  SharedInput prepareIfNeeded(const CellGroup &group, uint64_t size);
  Error timeCells(const CellGroup &group, const Input &input);
  void queueCounts(const CellGroup &group, uint64_t slots,
                   const SharedInput &input);
  Error runCounts();

  ArrayRef<Sample> rowsOf(const CellGroup &group, const VariantSpec &variant,
                          uint64_t slots) const {
    return journal.rowsOf({group.workload.name, variant.label, slots});
  }
  bool isUnfinished(ArrayRef<Sample> rows) const {
    return needsTiming(rows, plan) || !missingProbes(rows, plan).empty();
  }
  double workOf(const CellGroup &group, const VariantSpec &variant,
                uint64_t size, const Probe &probe) const {
    return double(estimateCost(group.workload, size, variant, probe, plan));
  }
  void failCell(const CellGroup &group, const VariantSpec &variant,
                uint64_t size, Status status, StringRef message);

  const Plan &plan;
  const Probe &timeProbe = *findProbe("time");
  Oracle oracle;
  Journal &journal;
  Executor &executor;
  Progress progress;
  TimeSpent spent;
  std::vector<PendingCount> counts;
  size_t waitingBytes = 0;
};

} // namespace

void Runner::failCell(const CellGroup &group, const VariantSpec &variant,
                      uint64_t size, Status status, StringRef message) {
  Sample sample = describeCell({group.workload, size}, variant);
  sample.status = status;
  sample.message = message;
  progress.advance(0, describeOutcome(sample, Metric::Time));
  journal.add(std::move(sample));
}

Error Runner::checkWithOracle(const CellGroup &group) {
  auto timer = addElapsedTo(spent.oracle);
  progress.show("checking the variants on " + group.workload.name);
  std::mutex mutex;
  Error failure = Error::success();
  std::vector<std::optional<std::string>> faults(group.variants.size());
  runInParallel(faults.size(), workersThatFit(0), [&](size_t index) {
    const VariantSpec &variant = group.variants[index];
    if (!rowsOf(group, variant, group.sizes.front()).empty())
      return;
    Error error = oracle(group.workload, variant, plan).moveInto(faults[index]);
    std::scoped_lock lock(mutex);
    failure = joinErrors(std::move(failure), std::move(error));
  });
  // A variant that crashes in the oracle will crash in its own cells too, which
  // then get the status and the message. So a warning is enough here.
  if (failure)
    progress.note("warning: " + toString(std::move(failure)));
  for (auto [variant, fault] : zip_equal(group.variants, faults))
    for (uint64_t size : group.sizes)
      if (fault)
        failCell(group, variant, size, Status::WrongResult, *fault);
  return journal.checkpoint();
}

void Runner::skipCellsPastLimits(const CellGroup &group, size_t step) {
  uint64_t size = group.sizes[step];
  for (const VariantSpec &variant : group.variants) {
    if (!rowsOf(group, variant, size).empty())
      continue;
    std::vector<const Sample *> smaller;
    for (uint64_t before : ArrayRef(group.sizes).take_front(step))
      if (ArrayRef<Sample> rows = rowsOf(group, variant, before); !rows.empty())
        smaller.push_back(&rows.front());
    if (std::optional<std::string> why = whySkip(smaller, size, plan.limits))
      failCell(group, variant, size, Status::Skipped, *why);
  }
}

/// Returns null if no cell needs the input, or if it cannot be made.
SharedInput Runner::prepareIfNeeded(const CellGroup &group, uint64_t size) {
  auto timer = addElapsedTo(spent.preparing);
  auto needsIt = [&](const VariantSpec &variant) {
    return isUnfinished(rowsOf(group, variant, size));
  };
  if (none_of(group.variants, needsIt))
    return nullptr;
  progress.show("preparing " + group.workload.name + "/" + Twine(size));
  Expected<Input> input = executor.prepare(group, size, plan);
  if (input)
    return std::make_shared<Input>(std::move(*input));
  std::string message = "no input: " + toString(input.takeError());
  for (const VariantSpec &variant : make_filter_range(group.variants, needsIt))
    failCell(group, variant, size, Status::Crash, message);
  return nullptr;
}

Error Runner::timeCells(const CellGroup &group, const Input &input) {
  auto timer = addElapsedTo(spent.timing);
  for (unsigned round = 0; round < wantedSamples(plan); ++round)
    for (const VariantSpec &variant : group.variants) {
      if (!needsTiming(rowsOf(group, variant, input.slots), plan))
        continue;
      progress.show(describeCell(input, variant).cell.name());
      Sample sample = withReferenceTime([&] {
        return executor.time({.input = input,
                              .variant = variant,
                              .plan = plan,
                              .isFirstOfCell = round == 0});
      });
      spent.timedSpans += sample.values[Metric::Time].value_or(0) * 1e-9 *
                          double(sample.iterations);
      std::string outcome = describeOutcome(sample, Metric::Time);
      journal.add(std::move(sample));
      if (!needsTiming(rowsOf(group, variant, input.slots), plan))
        progress.advance(workOf(group, variant, input.slots, timeProbe),
                         outcome);
      if (Error error = journal.checkpoint())
        return error;
    }
  return Error::success();
}

void Runner::queueCounts(const CellGroup &group, uint64_t slots,
                         const SharedInput &input) {
  for (const VariantSpec &variant : group.variants) {
    ArrayRef<Sample> rows = rowsOf(group, variant, slots);
    std::vector<const Probe *> missing = missingProbes(rows, plan);
    for (const Probe &probe : kProbes) {
      double work = workOf(group, variant, slots, probe);
      if (is_contained(missing, &probe))
        counts.push_back({input, &variant, &probe, work,
                          rows.front().values[Metric::Time].value_or(0)});
      else if (probe.isExact())
        progress.skip(work);
    }
  }
  waitingBytes += input ? input->getBytes() : 0;
}

/// Measures one size of `group`. `input` is null for a family, and has no bytes
/// if `preflight` had no room to keep them. In both cases it is prepared here.
Error Runner::runSize(const CellGroup &group, size_t step, SharedInput input) {
  uint64_t slots = input ? input->slots : group.sizes[step];
  if (!group.workload.isFile())
    skipCellsPastLimits(group, step);
  if (!input || input->getBytes() == 0)
    input = prepareIfNeeded(group, slots);
  for (const VariantSpec &variant : group.variants)
    if (!needsTiming(rowsOf(group, variant, slots), plan))
      progress.skip(workOf(group, variant, slots, timeProbe));
  if (input)
    if (Error error = timeCells(group, *input))
      return error;
  queueCounts(group, slots, input);
  if (counts.size() >= kCountsPerBatch || waitingBytes > kMaxWaitingBytes)
    return runCounts();
  return journal.checkpoint();
}

Error Runner::runCounts() {
  auto timer = addElapsedTo(spent.counting);
  // Longest first, so that the cores finish together.
  stable_sort(counts, [](const PendingCount &a, const PendingCount &b) {
    return a.nanoseconds > b.nanoseconds;
  });
  std::vector<SampleRequest> requests;
  requests.reserve(counts.size());
  for (const PendingCount &count : counts)
    requests.push_back({*count.input, *count.variant, plan, count.probe->name});
  progress.show("counting");
  Error failure = Error::success();
  executor.count(requests, [&](size_t index, Sample sample) {
    progress.advance(counts[index].work,
                     describeOutcome(sample, counts[index].probe->figure));
    journal.addCounts(std::move(sample));
    failure = joinErrors(std::move(failure), journal.checkpoint());
    return !failure;
  });
  counts.clear();
  waitingBytes = 0;
  return failure ? std::move(failure) : journal.checkpoint();
}

Error Runner::runGroup(const CellGroup &group, GroupInputs inputs) {
  if (group.workload.isFamily() && oracle)
    if (Error error = checkWithOracle(group))
      return error;
  inputs.resize(group.sizes.size());
  for (auto [step, input] : enumerate(inputs))
    if (Error error = runSize(group, step, std::move(input)))
      return error;
  return Error::success();
}

Expected<TimeSpent> Runner::run() {
  std::vector<GroupInputs> inputs;
  if (auto timer = addElapsedTo(spent.preparing);
      Error error = preflight(plan, journal, progress).moveInto(inputs))
    return error;
  if (Error error = journal.begin())
    return error;
  for (auto [group, ofGroup] : zip_equal(plan.groups, inputs))
    if (Error error = runGroup(group, std::move(ofGroup)))
      return error;
  if (Error error = runCounts())
    return error;
  return spent;
}

Expected<TimeSpent> slotbench::runPlan(const Plan &plan, Oracle oracle,
                                       Journal &journal, Executor &&executor) {
  return Runner(plan, oracle, journal, executor).run();
}
