// The reference job is fixed work that is timed to track the machine's speed.
// Saved results are scaled by its time, so the work must never change.

#include "bench/measure/ReferenceJob.h"
#include "bench/support/Clock.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cmath>
#include <sys/resource.h>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kJobRounds = 100000;
/// A core that has been idle takes about a millisecond to reach full speed, so
/// the job is repeated for longer than that, and its least time counts.
static constexpr size_t kRepeats = 6;

static double readThreadNanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) * 1e9 + double(now.tv_nsec);
}

namespace {

/// The resources used by this process, and by its children that have ended.
struct Usage {
  double cpuSeconds = 0;
  double preemptions = 0;
};

} // namespace

static Usage readUsage() {
  Usage total;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage = {};
    getrusage(who, &usage);
    for (timeval time : {usage.ru_utime, usage.ru_stime})
      total.cpuSeconds += double(time.tv_sec) + double(time.tv_usec) * 1e-6;
    total.preemptions += double(usage.ru_nivcsw);
  }
  return total;
}

/// Returns the share of `seconds` spent waiting for a processor. Idle time
/// beyond what preemptions explain is taken to be sleep, and is left out.
static double waitingShare(const Usage &before, const Usage &after,
                           double seconds) {
  constexpr double kLongestWaitSeconds = 0.03;
  double idle = seconds - (after.cpuSeconds - before.cpuSeconds);
  return std::clamp(idle, 0.0,
                    (after.preemptions - before.preemptions) *
                        kLongestWaitSeconds) /
         seconds;
}

/// Appends the times of the reference job to `times`. The job is a chain of
/// dependent multiplications, whose time follows the processor's clock alone. A
/// job that uses memory would also vary with the state of the heap.
static void timeJob(SmallVectorImpl<double> &times) {
  static volatile uint64_t result = 1;
  for (size_t repeat = 0; repeat < kRepeats; ++repeat) {
    double start = readThreadNanoseconds();
    uint64_t state = result;
    for (size_t round = 0; round < kJobRounds; ++round)
      state = (state ^ (state >> 29)) * 0x9e3779b97f4a7c15;
    result = state;
    times.push_back(readThreadNanoseconds() - start);
  }
}

Sample slotbench::withReferenceTime(function_ref<Sample()> take) {
  SmallVector<double> times;
  timeJob(times);
  Usage before = readUsage();
  Clock::time_point start = Clock::now();
  Sample sample = take();
  double waiting = waitingShare(before, readUsage(), secondsSince(start));
  timeJob(times);
  if (sample.ok()) {
    sample.values[Metric::ReferenceTime] = std::round(*min_element(times));
    sample.values[Metric::Waiting] = std::round(waiting * 100);
  }
  return sample;
}
