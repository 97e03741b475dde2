// Splits a run's workloads into shards, one for each machine. Each machine
// works out the same split by itself, so the machines need not communicate.

#ifndef SLOTBENCH_PLAN_SHARDING_H
#define SLOTBENCH_PLAN_SHARDING_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

llvm::Expected<Shard> parseShard(llvm::StringRef text);

/// Drops the workloads of the other shards, and keeps the order of the rest.
/// With more shards than workloads, the last shards are empty.
void keepShard(Plan &plan, Shard shard);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SHARDING_H
