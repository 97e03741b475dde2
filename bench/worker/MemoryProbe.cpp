// The metric `memory`: promotion's peak heap growth and number of allocations.

#include "bench/support/Errors.h"
#include "bench/worker/HeapUse.h"
#include "bench/worker/Probe.h"

using namespace llvm;
using namespace slotbench;

/// A first promotion also fills tables in the context, with a few allocations
/// that depend on addresses. So a second promotion is counted instead, unless
/// the first made at least this many allocations, which makes those negligible.
static constexpr uint64_t kColdRunAllocations = 100000;

static Error countOnce(const ProbeJob &job) {
  job.promoter.reset();
  heapUse.peakBytes = heapUse.liveBytes;
  const HeapUse before = heapUse;
  Error error = job.promoter.promote();
  job.sample.values[Metric::PeakBytes] = heapUse.peakBytes - before.liveBytes;
  job.sample.values[Metric::Allocations] =
      heapUse.allocations - before.allocations;
  return error;
}

Error slotbench::probeMemory(const ProbeJob &job) {
  if (heapUse.allocations == 0)
    return fail("only slotbench-heap-worker can count memory");
  if (Error error = countOnce(job))
    return error;
  if (job.sample.values[Metric::Allocations] < kColdRunAllocations)
    return countOnce(job);
  return Error::success();
}
