// The metric `time`, under Google Benchmark. Each iteration promotes a fresh
// copy between two readings of the clock, and a sample is their median.

#include "bench/support/Clock.h"
#include "bench/support/Errors.h"
#include "bench/support/Median.h"
#include "bench/worker/Probe.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/BuryPointer.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <ctime>
#include <sys/resource.h>

using namespace llvm;
using namespace slotbench;

namespace {

struct Timings {
  std::vector<double> wallSeconds, cpuSeconds;
  MapVector<std::string, std::vector<double>, StringMap<unsigned>>
      passNanoseconds;
  std::optional<std::string> failure;
};

class SilentReporter : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &) override {}
};

} // namespace

/// A first iteration also binds symbols and pages code in, which takes a
/// millisecond or two. Its time is dropped unless it is at least this long.
static constexpr double kColdIterationSeconds = 0.1;

/// The machine counts as busy if this process had a processor for less than
/// this share of the time. The sample is then timed again, unless it used more
/// CPU time than `kLongestRetimedSeconds`: cold caches hardly slow a long run.
static constexpr double kIdleMachineShare = 0.8;
static constexpr double kLongestRetimedSeconds = 0.1;

static double readCpuSeconds() {
  timespec now = {};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

static long countSleeps() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

/// Times one promotion. Google Benchmark's own timer includes system calls, and
/// so is too coarse for a promotion of a few microseconds.
static Error timeOnce(Promoter &promoter, Timings &timings) {
  long sleeps = countSleeps();
  double cpuStart = readCpuSeconds();
  Clock::time_point start = Clock::now();
  Error error = promoter.promote();
  double wall = secondsSince(start);
  // One thread cannot use more CPU time than wall time. Any excess is the cost
  // of reading the CPU clock.
  double cpu = std::min(readCpuSeconds() - cpuStart, wall);
  // If promotion never slept, any wall time beyond its CPU time went to other
  // programs, and so the CPU time is the better figure.
  timings.wallSeconds.push_back(countSleeps() == sleeps ? cpu : wall);
  timings.cpuSeconds.push_back(cpu);
  // Passes are timed by the wall clock, and get the same correction.
  double correction = wall > 0 ? timings.wallSeconds.back() / wall : 1;
  for (const PassCost &pass : promoter.takePassTimes(wall * 1e9))
    timings.passNanoseconds[pass.name].push_back(pass.nanoseconds.value_or(0) *
                                                 correction);
  return error;
}

static void iterate(benchmark::State &state, Promoter &promoter,
                    Timings &timings) {
  while (state.KeepRunning()) {
    state.PauseTiming();
    promoter.reset();
    state.ResumeTiming();
    if (Error error = timeOnce(promoter, timings)) {
      timings.failure = toString(std::move(error));
      return state.SkipWithError(timings.failure->c_str());
    }
    state.SetIterationTime(timings.wallSeconds.back());
  }
}

static auto *registerBenchmark(const ProbeJob &job, Timings &timings) {
  benchmark::ClearRegisteredBenchmarks();
  return benchmark::RegisterBenchmark(job.sample.cell.name().c_str(),
                                      [&](benchmark::State &state) {
                                        iterate(state, job.promoter, timings);
                                      })
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

/// Runs `count` iterations. Returns the mean seconds of one, including the time
/// to copy and free the IR.
static double runBatch(const ProbeJob &job, Timings &timings, int64_t count) {
  registerBenchmark(job, timings)->Iterations(count)->Repetitions(1);
  SilentReporter reporter;
  Clock::time_point start = Clock::now();
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  return secondsSince(start) / double(count);
}

/// On a busy machine, other programs run while the next copy of the IR is made,
/// and leave the caches and branch predictors cold. That can triple the time of
/// a short promotion. So this makes several copies first, and promotes them
/// back to back. The fastest of those promotions replaces `timings` if it is
/// faster.
static Error retimeWithWarmCaches(const ProbeJob &job, Timings &timings) {
  // Five copies give the time that is closest to that on an idle machine.
  std::array<std::unique_ptr<Promoter>, 5> promoters;
  for (std::unique_ptr<Promoter> &promoter : promoters) {
    if (Error error = job.createAnother().moveInto(promoter))
      return error;
    promoter->startTimingPasses();
    promoter->reset();
  }
  for (std::unique_ptr<Promoter> &promoter : promoters) {
    Timings once;
    if (Error error = timeOnce(*promoter, once))
      return error;
    if (once.wallSeconds[0] < median(timings.wallSeconds))
      timings = std::move(once);
    BuryPointer(std::move(promoter));
  }
  return Error::success();
}

Error slotbench::probeTime(const ProbeJob &job) {
  // Google Benchmark would choose the number of iterations from promotion's
  // time alone, ignoring the time to copy the IR, so batches are sized here.
  Timings timings;
  job.promoter.startTimingPasses();
  Clock::time_point start = Clock::now();
  double cpuStart = readCpuSeconds();
  double each = runBatch(job, timings, 1);
  if (!timings.failure && timings.wallSeconds[0] < kColdIterationSeconds)
    timings = {};
  while (!timings.failure) {
    double left = job.seconds - secondsSince(start);
    if (left < each && !timings.wallSeconds.empty())
      break;
    // Batches grow gradually, since the first iteration may have used IR that
    // was parsed already, and so have looked quicker than the others will be.
    auto most = int64_t(timings.wallSeconds.size() * 8 + 1);
    each = runBatch(job, timings,
                    std::clamp<int64_t>(int64_t(left / each), 1, most));
  }
  if (timings.failure)
    return fail("{0}", *timings.failure);
  size_t iterations = timings.wallSeconds.size();
  double cpuSeconds = readCpuSeconds() - cpuStart;
  bool promotionSleeps = timings.wallSeconds != timings.cpuSeconds;
  if (cpuSeconds < kIdleMachineShare * secondsSince(start) &&
      !promotionSleeps && cpuSeconds < kLongestRetimedSeconds)
    if (Error error = retimeWithWarmCaches(job, timings))
      return error;
  job.sample.iterations = iterations;
  job.sample.values[Metric::Time] =
      std::round(median(timings.wallSeconds) * 1e9);
  job.sample.values[Metric::CpuTime] =
      std::round(median(timings.cpuSeconds) * 1e9);
  for (auto &[name, times] : timings.passNanoseconds)
    job.sample.passes.push_back({name, std::round(median(times))});
  return Error::success();
}

Error slotbench::benchmarkByHand(const ProbeJob &job) {
  Timings timings;
  registerBenchmark(job, timings);
  benchmark::RunSpecifiedBenchmarks();
  if (timings.failure)
    return fail("{0}", *timings.failure);
  if (timings.wallSeconds.empty())
    return fail("the --benchmark_* flags ran nothing");
  return Error::success();
}
