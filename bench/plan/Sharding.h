// Splits a plan among machines. Each works out the same split from the plan
// alone, so none needs to hear from another.

#ifndef SLOTBENCH_PLAN_SHARDING_H
#define SLOTBENCH_PLAN_SHARDING_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Reads the `I/N` of `--shard`.
llvm::Expected<Shard> parseShard(llvm::StringRef text);

/// Drops the groups of the other shards, and keeps the order of the rest. With
/// more shards than groups, the last shards are empty.
void keepShard(Plan &plan, Shard shard);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SHARDING_H
