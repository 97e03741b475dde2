// Writing and reading our results, and reading plain Google Benchmark files.

#include "bench/results/ResultsFile.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static std::string textOf(const Results &results) {
  std::string text;
  raw_string_ostream out(text);
  printResults(out, results);
  return text;
}

static std::vector<Sample> readRows(const std::string &rows) {
  return cantFail(parseResults("{\"benchmarks\": [" + rows + "]}", "f"))
      .samples;
}

static std::string problemWith(StringRef text) {
  return toString(parseResults(text, "f").takeError());
}

static Results fullResults() {
  Host host{"box", {{"cpu", "EPYC"}}, {{"compiler", "Clang"}}};
  Results results{{"2027-01-02",
                   "0.1",
                   "abc",
                   "2027-01-01T10:00:00+02:00",
                   42,
                   true,
                   "slotbench run",
                   host,
                   Shard{1, 2},
                   {{host, Shard{2, 2}, false}},
                   "plan",
                   false,
                   false,
                   {"--load-pass-plugin=p.so"}}};
  results.context.thresholds.general.exponent = 0.1;
  results.context.thresholds.byWorkload["w"].percent[Metric::Time] = 7.5;
  Sample sample{.cell = {"w é", "\"v\"", 64},
                .message = "a remark",
                .method = Method::Tool,
                .iterations = 3,
                .inputHash = "hash",
                .sourceHash = "source",
                .work = Work::Bytes,
                .recipe = {"loops",
                           UINT64_MAX,
                           "llvm",
                           {"depth=2"},
                           "sroa",
                           "a.ll",
                           "v=tool:opt",
                           "gen {n}",
                           "a.mlir.j2"},
                .driver = DriverReport{true, false, true},
                .functionInstructions = {{"f(int)", 12}},
                .passes = {{"cse", 5, 7}, {"cse#2", std::nullopt, 1}},
                .failedPass = "cse",
                .irFunctions = {{"main", 3, 4.5}},
                .toolVersion = "19",
                .part = 0};
  for (const MetricInfo &info : kMetrics)
    sample.values[info.metric] = 100 + static_cast<int>(info.metric);
  results.samples.push_back(sample);
  return results;
}

TEST(ResultsFile, EveryFieldSurvivesARoundTrip) {
  Results results = fullResults();
  Results read = cantFail(parseResults(textOf(results), "f"));
  EXPECT_TRUE(read.context == results.context);
  EXPECT_TRUE(read.samples == results.samples);
}

TEST(ResultsFile, AFailedRowLooksSlowToOthersAndHasNoTimeForUs) {
  std::string text =
      textOf({.samples = {{.cell = {"w", "v", 1}, .status = Status::Crash}}});
  EXPECT_NE(text.find(R"("real_time":86400000000000.0)"), std::string::npos);
  EXPECT_NE(text.find(R"("error_occurred":true)"), std::string::npos);
  EXPECT_FALSE(
      cantFail(parseResults(text, "f")).samples[0].values[Metric::Time]);
}

TEST(ResultsFile, ANewerFormatIsRefusedWhateverItsRowsHold) {
  EXPECT_EQ(problemWith(R"({"context": {"slotbench_format": 2}, "benchmarks":
                            [{"workload": 1, "status": "?"}]})"),
            "f: the file has slotbench_format 2, and this slotbench reads up "
            "to 1; use a newer slotbench");
}

TEST(ResultsFile, EveryTruncationIsRefused) {
  std::string text = textOf(fullResults());
  for (size_t length = 0; length < text.rfind('}'); ++length)
    EXPECT_NE(problemWith(text.substr(0, length)), "") << length;
}

TEST(ResultsFile, ABadRowIsNamed) {
  EXPECT_EQ(problemWith(R"({"benchmarks": [{"name": "a"}, {"workload": "w",
                "variant": "v", "slots": -1, "status": "ok"}]})"),
            "f: benchmarks[1].slots: expected a whole number from 0 up, but "
            "found -1");
  EXPECT_NE(problemWith(R"({"benchmarks": [3]})"), "");
  EXPECT_EQ(
      problemWith(R"({"benchmarks": [{"name": "a", "real_time": 1e12,
                                            "time_unit": "s"}]})"),
      "f: benchmarks[0].real_time: expected a measurement from 0 to 1e18");
  EXPECT_NE(problemWith(R"({"benchmarks": [{"workload": "w", "variant": "v",
                "slots": 1, "status": "ok", "part": 0}]})"),
            "");
}

TEST(ForeignRows, TimesOfAnyUnitBecomeNanoseconds) {
  auto samples = readRows(R"({"name": "a", "real_time": 2, "time_unit": "ms"},
                             {"name": "a", "real_time": 3, "time_unit": "s"})");
  EXPECT_EQ(samples.at(0).values[Metric::Time], 2e6);
  EXPECT_EQ(samples.at(1).values[Metric::Time], 3e9);
}

using Cells = std::vector<std::pair<std::string, double>>;

static Cells cellsOf(const std::string &rows) {
  Cells cells;
  for (const Sample &sample : readRows(rows))
    cells.emplace_back(sample.cell.name(),
                       sample.values[Metric::Time].value_or(0));
  return cells;
}

TEST(ResultsFile, RowsOfOneNameOnDifferentInputsAreNotPooled) {
  auto row = [](const std::string &hash, const std::string &time) {
    return R"({"workload": "w", "variant": "v", "slots": 1, "status": "ok",
               "input_hash": ")" +
           hash + R"(", "real_time": )" + time + "}";
  };
  EXPECT_EQ(cellsOf(row("b", "1") + "," + row("a", "2") + "," + row("b", "3")),
            (Cells{{"w #2/v/1", 1}, {"w/v/1", 2}, {"w #2/v/1", 3}}));
}

TEST(ResultsFile, OurOwnRowsMayNotRepeatAKey) {
  EXPECT_EQ(problemWith(R"({"benchmarks": [{"workload": "w", "variant": "v",
                "slots": 1, "slots": 2, "status": "ok"}]})"),
            "f: benchmarks[0].slots: the key stands twice in one object");
}

TEST(ForeignRows, AggregatesCountOnlyWhereThereAreNoRepetitions) {
  EXPECT_EQ(cellsOf(R"(
      {"name": "a", "real_time": 1}, {"name": "a", "real_time": 3},
      {"name": "a_mean", "real_time": 2}, {"name": "a_stddev", "real_time": 1},
      {"name": "b_mean", "real_time": 3}, {"name": "b_median", "real_time": 4},
      {"name": "b_stddev", "real_time": 1, "iterations": 0},
      {"name": "b_BigO", "big_o": "N"}, {"name": "b_RMS", "rms": -Infinity},
      {"name": "c_mean", "run_name": "c", "run_type": "aggregate",
       "aggregate_name": "mean", "real_time": 5},
      {"name": "c_cv", "run_type": "aggregate", "real_time": -1})"),
            (Cells{{"a", 1}, {"a", 3}, {"b", 4}, {"c", 5}}));
}

TEST(ForeignRows, ABenchmarkMayBeNamedLikeAnAggregate) {
  EXPECT_EQ(cellsOf(R"(
      {"name": "a", "real_time": 1}, {"name": "a_mean", "real_time": 2},
      {"name": "a_stddev", "real_time": 3}, {"name": "b_mean", "real_time": 4},
      {"name": "c_mean", "real_time": 5, "iterations": 70},
      {"name": "c_stddev", "real_time": 6, "iterations": 50},
      {"name": "d_RMS", "real_time": 7})"),
            (Cells{{"a", 1},
                   {"a_mean", 2},
                   {"a_stddev", 3},
                   {"b_mean", 4},
                   {"c_mean", 5},
                   {"c_stddev", 6},
                   {"d_RMS", 7}}));
}

TEST(ForeignRows, BenchmarksThatShareANameAreToldApart) {
  EXPECT_EQ(cellsOf(R"(
      {"name": "a", "family_index": 7, "real_time": 1},
      {"name": "a", "family_index": 3, "real_time": 2},
      {"name": "b", "repetition_index": 0, "real_time": 3},
      {"name": "b", "repetition_index": 1, "real_time": 4},
      {"name": "b", "repetition_index": 0, "real_time": 5})"),
            (Cells{{"a #2", 1}, {"a", 2}, {"b", 3}, {"b", 4}, {"b #2", 5}}));
}

TEST(ForeignRows, WhatIsNotJudgedCannotMakeAFileUnreadable) {
  for (std::string field :
       {R"("threads": 1, "threads": 4.0)", R"("real_time": 9.0)",
        R"("skipped": 1.0)", R"("error_occurred": 1.0)", R"("run_type": 2.0)",
        R"("workload": 1.0, "variant": 2.0)", R"("cpu_time": -5)",
        R"("rate": inf)", R"("rate":-nan)", R"("cpu_time": -inf)"})
    EXPECT_EQ(cellsOf(R"({"name": "inf", "real_time": 2, )" + field + "}"),
              (Cells{{"inf", 2}}))
        << field;
}

TEST(ForeignRows, AnErrorRowIsAFailureAndNoTimeOfZero) {
  Sample sample = readRows(R"({"name": "a", "error_occurred": true,
      "error_message": "no \"NaN\" here", "real_time": 0, "x": NaN})")
                      .at(0);
  EXPECT_EQ(sample.status, Status::Crash);
  EXPECT_EQ(sample.message, "no \"NaN\" here");
  EXPECT_FALSE(sample.values[Metric::Time]);
}
