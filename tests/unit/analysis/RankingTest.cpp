// The order of variants, and their mean speed-ups.

#include "bench/analysis/Ranking.h"
#include "tests/unit/analysis/Samples.h"

using namespace slotbench;
using enum Metric;

static std::vector<std::string> rankedVariants(const Results &results) {
  std::vector<CellSummary> cells = summarize(results);
  std::vector<std::string> names;
  for (const Standing &standing : rankVariants(cells).overall)
    if (standing.rank)
      names.push_back(standing.variant);
  return names;
}

TEST(Ranking, SkippingWorkDoesNotWin) {
  Results results{
      .samples = {makeSample({"w", "upstream", 8}, {{Time, 1}, {SlotsLeft, 8}}),
                  makeSample({"w", "slow", 8}, {{Time, 50}, {SlotsLeft, 0}}),
                  makeSample({"w", "fast", 8}, {{Time, 4}, {SlotsLeft, 0}}),
                  makeSample({"w", "clone", 8}, {{Time, 2}, {SlotsLeft, 8}})}};
  EXPECT_EQ(rankedVariants(results),
            (std::vector<std::string>{"fast", "slow", "upstream"}));
  std::vector<CellSummary> cells = summarize(results);
  std::vector<Placing> placings = rankVariants(cells).contests.at(0).placings;
  EXPECT_EQ(placings[0].speedup.value_or(Speedup()).ratio, 0.25);
  EXPECT_TRUE(placings[2].promotedLess);
  EXPECT_FALSE(placings[3].promotedLess);
}

TEST(Ranking, AVariantThatIsWrongAtOneSizeHasNoRankAtAny) {
  Results results{
      .samples = {makeFailure({"w", "wrong", 8}, Status::WrongResult),
                  makeSample({"w", "wrong", 64}, {{Time, 1}, {SlotsLeft, 0}}),
                  makeSample({"w", "right", 64}, {{Time, 9}, {SlotsLeft, 1}})}};
  EXPECT_EQ(rankedVariants(results), std::vector<std::string>{"right"});
  std::vector<CellSummary> cells = summarize(results);
  std::vector<Placing> placings = rankVariants(cells).contests.at(1).placings;
  EXPECT_FALSE(placings[0].promotedLess);
  EXPECT_FALSE(placings[1].rank);
}

TEST(Ranking, DoingNothingDoesNotWinWhereTheOthersTimedOut) {
  Results results{
      .samples = {makeSample({"w", "idle", 8}, {{Time, 1}, {SlotsLeft, 8}}),
                  makeSample({"w", "real", 8}, {{Time, 9}, {SlotsLeft, 0}}),
                  makeSample({"w", "idle", 64}, {{Time, 1}, {SlotsLeft, 64}}),
                  makeFailure({"w", "real", 64}, Status::Timeout)}};
  std::vector<CellSummary> cells = summarize(results);
  Placing idle = rankVariants(cells).contests.at(1).placings.at(0);
  EXPECT_TRUE(idle.promotedLess);
  EXPECT_FALSE(idle.rank);
}

TEST(Ranking, TimingOutInItsWorstCellDoesNotLiftAVariant) {
  Results results{
      .samples = {makeSample({"a", "upstream", 8}, {{Time, 100}}),
                  makeSample({"a", "steady", 8}, {{Time, 1}}),
                  makeSample({"a", "fragile", 8}, {{Time, 2}}),
                  makeSample({"b", "upstream", 8}, {{Time, 100}}),
                  makeSample({"b", "steady", 8}, {{Time, 50}}),
                  makeFailure({"b", "fragile", 8}, Status::Timeout)}};
  EXPECT_EQ(rankedVariants(results),
            (std::vector<std::string>{"steady", "upstream", "fragile"}));
}

static Speedup bestSpeedup(const Results &results) {
  std::vector<CellSummary> cells = summarize(results);
  return rankVariants(cells, results.context.timed)
      .overall.at(0)
      .speedup.value_or(Speedup());
}

TEST(Ranking, UnequalWorkIsMarkedInAMeanOrLeftOutOfIt) {
  Results results{
      .samples = {
          makeSample({"scf", "upstream", 8}, {{Time, 1}, {SlotsLeft, 8}}),
          makeSample({"scf", "mine", 8}, {{Time, 2}, {SlotsLeft, 0}})}};
  EXPECT_DOUBLE_EQ(bestSpeedup(results).ratio, 0.5);
  EXPECT_TRUE(bestSpeedup(results).unequalWork);

  llvm::append_values(
      results.samples,
      makeSample({"cfg", "upstream", 8}, {{Time, 8}, {SlotsLeft, 0}}),
      makeSample({"cfg", "mine", 8}, {{Time, 1}, {SlotsLeft, 0}}));
  EXPECT_DOUBLE_EQ(bestSpeedup(results).ratio, 8);
  EXPECT_FALSE(bestSpeedup(results).unequalWork);
}

TEST(Ranking, InstructionsDecideIfTimeWasNotAskedFor) {
  Results results{
      .samples = {
          makeSample({"w", "upstream", 8}, {{Time, 2}, {Instructions, 4}}),
          makeSample({"w", "mine", 8}, {{Time, 1}, {Instructions, 1}})}};
  EXPECT_DOUBLE_EQ(bestSpeedup(results).ratio, 2);
  results.context.timed = false;
  EXPECT_DOUBLE_EQ(bestSpeedup(results).ratio, 4);
}
