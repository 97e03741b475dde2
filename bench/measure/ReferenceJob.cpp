// The reference job. Stored runs are corrected by its time, so the work that it
// does must never change.

#include "bench/measure/ReferenceJob.h"
#include "bench/support/Clock.h"
#include "bench/support/Median.h"

#include <map>

using namespace llvm;
using namespace slotbench;

/// Allocates, compares and follows pointers, as a compiler does.
static double timeJobOnce() {
  Clock::time_point start = Clock::now();
  std::map<uint32_t, uint32_t> tree;
  uint32_t key = 1;
  for (unsigned step = 0; step < 2048; ++step) {
    key = key * 1664525 + 1013904223;
    tree[key] = step;
  }
  tree.clear();
  return secondsSince(start) * 1e9;
}

Sample slotbench::withReferenceTime(function_ref<Sample()> take) {
  SmallVector<double> times;
  auto timeJob = [&] {
    for (unsigned repeat = 0; repeat < 3; ++repeat)
      times.push_back(timeJobOnce());
  };
  timeJob();
  Sample sample = take();
  timeJob();
  if (sample.ok())
    sample.values[Metric::ReferenceTime] = std::round(median(times));
  return sample;
}
