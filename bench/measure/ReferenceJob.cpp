// The reference job. Stored runs are corrected by its time, so the work that it
// does must never change.

#include "bench/measure/ReferenceJob.h"
#include "bench/support/Clock.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cmath>
#include <sys/resource.h>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kJobRounds = 100000;
/// A core that has been idle takes about a millisecond to reach its speed, so
/// the job is repeated for longer than that, and its least time counts.
static constexpr size_t kRepeats = 6;

static double readThreadNanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) * 1e9 + double(now.tv_nsec);
}

/// The processor time of this process and of its children that have ended.
static double readTotalCpuSeconds() {
  double seconds = 0;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage = {};
    getrusage(who, &usage);
    for (timeval time : {usage.ru_utime, usage.ru_stime})
      seconds += double(time.tv_sec) + double(time.tv_usec) * 1e-6;
  }
  return seconds;
}

/// A chain of dependent multiplications, whose time follows the processor's
/// speed and nothing else. Jobs that use memory vary by more than the drift
/// that they would measure, with the state of the heap and of the kernel's free
/// pages.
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
  double cpuBefore = readTotalCpuSeconds();
  Clock::time_point start = Clock::now();
  Sample sample = take();
  double running = (readTotalCpuSeconds() - cpuBefore) / secondsSince(start);
  timeJob(times);
  if (sample.ok()) {
    sample.values[Metric::ReferenceTime] = std::round(*min_element(times));
    sample.values[Metric::Waiting] =
        std::round(std::max(0.0, 1 - running) * 100);
  }
  return sample;
}
