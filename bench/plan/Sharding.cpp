// Estimates each group's cost, and deals the groups out, dearest first, to the
// shard with the least so far. All arithmetic is on integers, so that no
// machine rounds another way.

#include "bench/plan/Sharding.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace llvm;
using namespace slotbench;

// Rough figures do: only the ratios between groups matter.
constexpr uint64_t kProcessMilliseconds = 100;
constexpr uint64_t kSlotsPerMillisecond = 20;
constexpr uint64_t kSlotPairsPerMillisecond = 3000;
constexpr uint64_t kFileBytesPerSlot = 1000;
constexpr uint64_t kCallgrindSlowdown = 40;

Expected<Shard> slotbench::parseShard(StringRef text) {
  auto [index, count] = text.split('/');
  Shard shard;
  if (index.trim().getAsInteger(10, shard.index) ||
      count.trim().getAsInteger(10, shard.count) || shard.index == 0 ||
      shard.index > shard.count || shard.count > kMaxShards)
    return fail("'{0}' is no shard; write I/N with I from 1 to N, such as 1/3, "
                "and N at most {1}",
                text, kMaxShards);
  return shard;
}

/// The size is rounded to a power of two, since a file that each machine
/// compiles for itself may differ by a path or a version string.
static uint64_t estimateSlots(const Workload &file) {
  uint64_t bytes = 0;
  std::ignore = sys::fs::file_size(file.path, bytes);
  return bit_ceil(bytes) / kFileBytesPerSlot;
}

static uint64_t estimateProcess(const Workload &workload, uint64_t size,
                                const VariantSpec &variant) {
  uint64_t slots = workload.isFile() ? estimateSlots(workload) : size;
  uint64_t cost = kProcessMilliseconds + slots / kSlotsPerMillisecond;
  // Most promoters are quadratic in the slots of a function. A family has one
  // function, and a real file has many small ones.
  if (!workload.isFile() && !is_contained({"fused", "clone"}, variant.body))
    cost += SaturatingMultiply(slots, slots) / kSlotPairsPerMillisecond;
  return cost;
}

static uint64_t estimateMetric(StringRef metric, uint64_t process,
                               const Plan &plan) {
  auto milliseconds = [](double seconds) {
    return uint64_t(std::min(seconds, 1e6) * 1000);
  };
  if (metric == "instructions")
    process = SaturatingMultiply(process, kCallgrindSlowdown);
  double timeout = plan.limits.timeoutSeconds;
  process = std::min(process, milliseconds(timeout > 0 ? timeout : 1e6));
  if (metric != "time")
    return process;
  return std::min(process * plan.samples,
                  process + milliseconds(plan.cellSeconds));
}

uint64_t slotbench::estimateCost(const Group &group, const Plan &plan) {
  uint64_t cost = 0;
  for (uint64_t size : group.sizes)
    for (const VariantSpec &variant : group.variants) {
      uint64_t process = estimateProcess(group.workload, size, variant);
      for (const std::string &metric : plan.metrics)
        cost += estimateMetric(metric, process, plan);
    }
  return cost;
}

void slotbench::keepShard(Plan &plan, Shard shard) {
  // Limits and sample counts may differ between machines, or when a shard is
  // resumed, and must not move a group.
  const Plan standard = {.metrics = plan.metrics};
  std::vector<uint64_t> costs;
  costs.reserve(plan.groups.size());
  for (const Group &group : plan.groups)
    costs.push_back(estimateCost(group, standard));
  std::vector<size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  stable_sort(order, [&](size_t a, size_t b) { return costs[a] > costs[b]; });

  std::vector<uint64_t> loads(shard.count);
  std::vector<bool> isOurs(costs.size());
  for (size_t group : order) {
    auto lightest = min_element(loads);
    *lightest += costs[group];
    isOurs[group] = lightest - loads.begin() + 1 == shard.index;
  }

  std::vector<Group> kept;
  for (auto [group, keep] : zip_equal(plan.groups, isOurs))
    if (keep)
      kept.push_back(std::move(group));
  plan.groups = std::move(kept);
}
