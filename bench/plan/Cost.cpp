// Estimates the time of measuring. It uses integers, so that all machines that
// share a run get the same figures, and so divide the work in the same way.

#include "bench/plan/Cost.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace slotbench;

// These figures can be rough, since only the ratios between workloads matter.
static constexpr uint64_t kProcessMilliseconds = 100;
static constexpr uint64_t kSlotsPerMillisecond = 20;
static constexpr uint64_t kSlotPairsPerMillisecond = 3000;
static constexpr uint64_t kFileBytesPerSlot = 1000;
static constexpr uint64_t kCallgrindSlowdown = 40;

/// Guesses a file's slots from its size. The size is rounded to a power of two,
/// since a file that each machine compiles for itself may differ by a few
/// bytes.
static uint64_t estimateSlots(const Workload &file) {
  return bit_ceil(file.getFileBytes()) / kFileBytesPerSlot;
}

static uint64_t estimateProcess(const Workload &workload, uint64_t size,
                                const VariantSpec &variant) {
  uint64_t slots = workload.isFile() ? estimateSlots(workload) : size;
  uint64_t cost = kProcessMilliseconds + slots / kSlotsPerMillisecond;
  // Most promotion passes are quadratic in the slots of a function. Generated
  // IR tends to have one function, and a real file has many small ones.
  if (!workload.isFile() && !traitsOf(variant).isLinear)
    cost += SaturatingMultiply(slots, slots) / kSlotPairsPerMillisecond;
  return cost;
}

static uint64_t toMilliseconds(double seconds) {
  return uint64_t(std::min(seconds, 1e6) * 1000);
}

uint64_t slotbench::estimateCost(const Workload &workload, uint64_t size,
                                 const VariantSpec &variant, const Probe &probe,
                                 const Plan &plan) {
  if (!is_contained(plan.metrics, probe.name))
    return 0;
  uint64_t process = estimateProcess(workload, size, variant);
  if (probe.worker == Probe::Callgrind)
    process = SaturatingMultiply(process, kCallgrindSlowdown);
  process = std::min(process, toMilliseconds(plan.limits.timeoutSeconds));
  if (probe.isExact())
    return process;
  return std::min(process * plan.samples,
                  process + toMilliseconds(plan.cellSeconds));
}

uint64_t slotbench::estimateCost(const CellGroup &group, const Plan &plan) {
  uint64_t cost = 0;
  for (uint64_t size : group.sizes)
    for (const VariantSpec &variant : group.variants)
      for (const Probe &probe : kProbes)
        cost += estimateCost(group.workload, size, variant, probe, plan);
  return cost;
}
