// The table that `run` prints.

#include "bench/output/RankedTable.h"
#include "bench/output/Charts.h"
#include "bench/output/RankingTables.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Format.h"
#include "tests/unit/analysis/RandomResults.h"

#include <nlohmann/json.hpp>

using namespace slotbench;
using enum Metric;

static std::string tableOf(const Results &results) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printRankedTable(out, results);
  return text;
}

TEST(RankedTable, ItShowsRatiosExponentsFailuresAndWhoSkippedWork) {
  Results results;
  for (uint64_t slots : {100, 1000}) {
    auto size = double(slots);
    llvm::append_values(results.samples,
                        makeSample({"w", "upstream", slots},
                                   {{Time, size * size}, {SlotsLeft, 2}}),
                        makeSample({"w", "lazy", slots},
                                   {{Time, size}, {SlotsLeft, size / 2}}));
    for (double noise : {0.9, 1.0, 1.1})
      results.samples.push_back(makeSample(
          {"w", "fused", slots}, {{Time, noise * size}, {SlotsLeft, 0}}));
  }
  results.samples.push_back(makeFailure({"w", "bad\x1b", 100}, Status::Crash));
  results.samples.back().message = "two\nlines";
  results.samples.back().failedPass = "cse";
  std::string table = tableOf(results);
  EXPECT_EQ(table.substr(0, table.find("time:")), R"(w
  slots  #  variant      time    ±  speed-up   exp  left
    100  1  fused      100 ns  ±5%      100x           0
         2  upstream  10.0 us          1.00x           2  left 2 more slots
         -  lazy       100 ns                         50  did 50% of the job
         -  bad       crash in the pass cse
  1,000  1  fused     1.00 us  ±5%    1,000x  1.00     0
         2  upstream  1.00 ms          1.00x  2.00     2  left 2 more slots
         -  lazy      1.00 us                        500  did 50% of the job
  bad , crash: two lines

Growth of time with size
  variant   growth
  fused     linear on w
  upstream  quadratic on w

Overall (geometric mean)
  #  variant   speed-up  cells
  1  fused         316x      2  rests on a time with only 1 sample
  2  upstream     1.00x      2  left more slots in 2 cells; rests on a time with only 1 sample
  -  bad              -      -  did not finish 1 cell; not run in 1 cell
  -  lazy             -      -  skipped work in 2 cells

)");
}

TEST(RankedTable, APlainBenchmarkFileHasNoSpeedups) {
  Results results{.samples = {makeSample({"BM_a"}, {{Time, 4}})}};
  EXPECT_EQ(tableOf(results).find("speed-up"), std::string::npos);
}

TEST(RankedTable, TheChartOfSpeedupsHasTheFiguresOfTheTable) {
  std::mt19937 random(1);
  for (unsigned trial = 0; trial < 300; ++trial) {
    Results results = randomResults(random, {0.3, 0.1, 0.2});
    std::vector<CellSummary> cells = summarize(results);
    Ranking ranking = rankVariants(cells);
    for (const Json &chart : speedupCharts(ranking))
      for (auto [row, workload] :
           llvm::zip_equal(chart["rows"], ranking.workloads)) {
        Table table = cellTable(workload, Time);
        for (const Json &dot : row["dots"]) {
          std::string variant = dot["variant"];
          std::string figure = formatRatio(dot["median"]);
          EXPECT_TRUE(variant != ranking.baseline || figure == "1.00x");
          EXPECT_TRUE(
              llvm::any_of(table.getRows(), [&](const Table::Row &each) {
                return llvm::is_contained(each.cells, variant) &&
                       llvm::is_contained(each.cells, figure);
              }));
        }
      }
  }
}

TEST(RankedTable, ItSaysWhenARatioMixesMethods) {
  Results results{.samples = {makeSample({"w", "upstream", 1}, {{Time, 4}}),
                              makeSample({"w", "mine", 1}, {{Time, 2}})}};
  results.samples[1].method = Method::Tool;
  EXPECT_NE(tableOf(results).find("~2.00x"), std::string::npos);
  EXPECT_NE(tableOf(results).find("different ways"), std::string::npos);
}

TEST(RankedTable, AnExponentThatNoiseLeavesUnclearIsMarked) {
  EXPECT_EQ(showExponent(Interval{0.25, -0.5, 1}), "0.25?");
  EXPECT_EQ(nameGrowth(Interval{0.25, -0.5, 1}, Time), "unclear");
  EXPECT_EQ(showExponent(Interval{1, 0.9, 1.1}), "1.00");
}
