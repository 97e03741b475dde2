// Tests of joining shards and runs.

#include "bench/results/Merge.h"

#include <gtest/gtest.h>

using namespace slotbench;
using Strings = std::vector<std::string>;

/// Shard `index`, from a machine of its own, with two samples of one cell.
static NamedResults makeShard(unsigned index, unsigned count) {
  std::string number = std::to_string(index);
  Sample sample = {.cell = {"w" + number, "fused", 64}};
  Context context = {.commit = "abc",
                     .host = {.machine = {{"cpu", "cpu" + number}}},
                     .shard = Shard{index, count},
                     .planHash = "plan"};
  return {"s" + number, {context, {sample, sample}}};
}

static Merged merge(std::vector<NamedResults> inputs) {
  return llvm::cantFail(mergeResults(std::move(inputs)));
}

static std::string refusal(std::vector<NamedResults> inputs) {
  return llvm::toString(mergeResults(std::move(inputs)).takeError());
}

static void expectOwnMachines(const Results &results) {
  for (const Sample &sample : results.samples)
    EXPECT_EQ(results.hostOf(sample).machine.at("cpu"),
              "cpu" + sample.cell.workload.substr(1));
}

TEST(Merge, EachSampleKeepsItsMachineWhateverTheOrder) {
  Merged merged = merge({makeShard(3, 3), makeShard(1, 3), makeShard(2, 3)});
  ASSERT_EQ(merged.results.samples.size(), 6u);
  EXPECT_EQ(merged.results.samples.front().cell.workload, "w1");
  EXPECT_TRUE(merged.results.context.complete);
  EXPECT_FALSE(merged.results.context.shard);
  expectOwnMachines(merged.results);
}

TEST(Merge, MissingAndUnfinishedShardsAreNamed) {
  NamedResults unfinished = makeShard(5, 9);
  unfinished.results.context.complete = false;
  Merged merged = merge({makeShard(2, 9), unfinished});
  EXPECT_EQ(merged.gaps,
            (Strings{"shard 1/9 is missing", "shards 3/9 and 4/9 are missing",
                     "shards 6/9 to 9/9 are missing", "s5 is unfinished"}));
  EXPECT_FALSE(merged.results.context.complete);
}

TEST(Merge, ALateShardCompletesAnEarlierMerge) {
  Merged early = merge({makeShard(1, 3), makeShard(3, 3)});
  Merged whole = merge({{"early", early.results}, makeShard(2, 3)});
  EXPECT_EQ(whole.gaps, Strings());
  EXPECT_EQ(whole.results.samples.size(), 6u);
  expectOwnMachines(whole.results);
}

TEST(Merge, AnUnfinishedShardStaysUnfinishedThroughAMerge) {
  NamedResults unfinished = makeShard(1, 2);
  unfinished.results.context.complete = false;
  Merged whole =
      merge({{"early", merge({unfinished}).results}, makeShard(2, 2)});
  EXPECT_EQ(whole.gaps, Strings{"early is unfinished"});
}

TEST(Merge, ADoubledShardIsRefused) {
  NamedResults copy = makeShard(1, 2);
  copy.name = "copy";
  EXPECT_EQ(refusal({makeShard(1, 2), copy}),
            "shard 1/2 is doubled, in s1 and copy; shard 2/2 is missing");
}

TEST(Merge, ShardsOfOtherRunsAreRefused) {
  EXPECT_EQ(refusal({makeShard(1, 2), makeShard(2, 3)}),
            "s1 is one of 2 shards, and s2 one of 3");
  NamedResults other = makeShard(2, 2);
  other.results.context.planHash = "other";
  EXPECT_TRUE(refusal({makeShard(1, 2), other})
                  .starts_with("s1 and s2 are shards of different runs"));
  other.results.context.commit = "def";
  EXPECT_TRUE(refusal({makeShard(1, 2), other})
                  .starts_with("s1 is of commit abc and s2 of commit def"));
}

TEST(Merge, WholeRunsJoinUnlessTheyShareACell) {
  std::vector<NamedResults> runs = {makeShard(1, 2), makeShard(2, 2)};
  for (NamedResults &run : runs)
    run.results.context.shard.reset();
  EXPECT_EQ(merge(runs).results.samples.size(), 4u);
  runs[1].results.samples[0].cell.workload = "w1";
  EXPECT_EQ(refusal(runs), "the cell w1/fused/64 is doubled, in s1 and s2");
}
