// Divides a run into shards, one for each machine. Each workload, costliest
// first, goes to the shard with the least work so far.

#include "bench/plan/Sharding.h"
#include "bench/plan/Cost.h"
#include "bench/support/Errors.h"

#include <numeric>

using namespace llvm;
using namespace slotbench;

static constexpr unsigned kMaxShards = 4096;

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

void slotbench::keepShard(Plan &plan, Shard shard) {
  // Estimate with the default limits and sample counts. The real ones may
  // differ between machines, which must all compute the same division.
  const Plan standard = {.metrics = plan.metrics};
  std::vector<uint64_t> costs;
  costs.reserve(plan.groups.size());
  for (const CellGroup &group : plan.groups)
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

  std::vector<CellGroup> kept;
  for (auto [group, keep] : zip_equal(plan.groups, isOurs))
    if (keep)
      kept.push_back(std::move(group));
  plan.groups = std::move(kept);
}
