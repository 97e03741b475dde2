// Tests of splitting a plan among machines.

#include "bench/plan/Sharding.h"
#include "bench/plan/Cost.h"

#include <gtest/gtest.h>

using namespace slotbench;

static Plan makeRandomPlan(unsigned groups, unsigned seed) {
  std::mt19937 random(seed);
  Plan plan;
  for (unsigned index = 0; index < groups; ++index)
    plan.groups.push_back(
        {{.name = std::to_string(index), .family = "diamonds"},
         {64, 128 + random() % 8000},
         {{.body = random() % 2 ? "fused" : "upstream"}}});
  return plan;
}

static Plan shardOf(Plan plan, Shard shard) {
  keepShard(plan, shard);
  return plan;
}

TEST(Sharding, EveryGroupIsInExactlyOneShard) {
  for (unsigned count : {1, 2, 3, 7, 40}) {
    Plan plan = makeRandomPlan(25, count);
    std::multiset<std::string> whole, joined;
    for (const CellGroup &group : plan.groups)
      whole.insert(group.workload.name);
    for (unsigned index = 1; index <= count; ++index)
      for (const CellGroup &group : shardOf(plan, {index, count}).groups)
        joined.insert(group.workload.name);
    EXPECT_EQ(joined, whole) << count << " shards";
  }
}

TEST(Sharding, ADearGroupGetsAShardToItself) {
  Plan plan = makeRandomPlan(6, 1);
  for (CellGroup &group : plan.groups)
    group = {group.workload, {64}, {{.body = "upstream"}}};
  plan.groups[3].sizes = {8192};
  ASSERT_EQ(shardOf(plan, {1, 2}).groups.size(), 1u);
  EXPECT_EQ(shardOf(plan, {1, 2}).groups[0].workload.name, "3");
}

TEST(Sharding, ShardsOfManyGroupsCostAboutTheSame) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Plan plan = makeRandomPlan(40, seed);
    std::vector<uint64_t> loads(3);
    for (unsigned index = 0; index < 3; ++index)
      for (const CellGroup &group : shardOf(plan, {index + 1, 3}).groups)
        loads[index] += estimateCost(group, plan);
    EXPECT_LT(*llvm::max_element(loads), *llvm::min_element(loads) * 1.1);
  }
}

TEST(Sharding, LimitsDoNotMoveAGroup) {
  auto names = [](const Plan &plan) {
    std::string text;
    for (const CellGroup &group : shardOf(plan, {1, 3}).groups)
      text += group.workload.name + " ";
    return text;
  };
  Plan plan = makeRandomPlan(25, 1), hasty = plan;
  hasty.limits.timeoutSeconds = 0.5;
  hasty.samples = 1;
  EXPECT_EQ(names(hasty), names(plan));
}

TEST(Sharding, AShardIsCountedFromOne) {
  EXPECT_EQ(llvm::cantFail(parseShard("2/3")), (Shard{2, 3}));
  for (const char *bad : {"0/3", "4/3", "1/0", "1", "/", "-1/3", "1/3/5",
                          "1/99999999999", "1/5000"})
    EXPECT_NE(llvm::toString(parseShard(bad).takeError()).find("is no shard"),
              std::string::npos)
        << bad;
}
