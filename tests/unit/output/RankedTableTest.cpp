// The table that `run` prints.

#include "bench/output/RankedTable.h"
#include "tests/unit/analysis/Samples.h"

using namespace slotbench;
using enum Metric;

static std::string tableOf(const Results &results) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printRankedTable(out, results);
  return text;
}

TEST(RankedTable, ItShowsRatiosExponentsFailuresAndWhoPromotedLess) {
  Results results;
  for (uint64_t slots : {10, 100}) {
    auto size = double(slots);
    results.samples.push_back(makeSample(
        {"w", "upstream", slots}, {{Time, size * size}, {SlotsLeft, 2}}));
    for (double noise : {0.9, 1.0, 1.1})
      results.samples.push_back(makeSample(
          {"w", "fused", slots}, {{Time, noise * size}, {SlotsLeft, 0}}));
  }
  results.samples.push_back(makeFailure({"w", "bad\x1b", 10}, Status::Crash));
  results.samples.back().message = "two\nlines";
  std::string table = tableOf(results);
  EXPECT_EQ(table.substr(0, table.find("time:")), R"(w
  slots  #  variant      time       speed-up   exp  left
     10  1  fused       10 ns  ±5%    *10.0x           0
         2  upstream   100 ns         *1.00x          *2
         -  bad  crash
    100  1  fused      100 ns  ±5%     *100x  1.00     0
         2  upstream  10.0 us         *1.00x  2.00    *2
  bad , crash: two lines

Overall (geometric mean)
  #  variant   speed-up  cells
  1  fused       *31.6x      2
  2  upstream    *1.00x      2  promoted less in 2 cells
  -  bad                     0  did not finish 1 cell

)");
}

TEST(RankedTable, ItSaysWhenARatioMixesMethods) {
  Results results{.samples = {makeSample({"w", "upstream", 1}, {{Time, 4}}),
                              makeSample({"w", "mine", 1}, {{Time, 2}})}};
  results.samples[1].method = Method::Tool;
  EXPECT_NE(tableOf(results).find("~2.00x"), std::string::npos);
  EXPECT_NE(tableOf(results).find("different ways"), std::string::npos);
}
