// Tests of how many samples a cell gets, and of which sizes are skipped.

#include "bench/measure/Schedule.h"

#include <gtest/gtest.h>

using namespace slotbench;

static Sample row(uint64_t slots, double seconds, Status status = Status::Ok) {
  Sample sample = {.cell = {"w", "v", slots}, .status = status};
  sample.values[Metric::Time] = seconds * 1e9;
  return sample;
}

static bool skips(const std::vector<Sample> &curve, uint64_t slots) {
  auto smaller = llvm::to_vector(llvm::make_pointer_range(curve));
  return whySkip(smaller, slots, {.timeoutSeconds = 10}).has_value();
}

static size_t samplesOf(const Sample &each, const Plan &plan) {
  std::vector<Sample> rows;
  while (needsTiming(rows, plan))
    rows.push_back(each);
  return rows.size();
}

TEST(Schedule, AQuadraticCurveIsSkippedWhereALinearOneGoesOn) {
  EXPECT_TRUE(skips({row(256, 0.125), row(1024, 2)}, 4096));
  EXPECT_FALSE(skips({row(256, 0.5), row(1024, 2)}, 4096));
}

TEST(Schedule, ASizeNearTheLimitIsTried) {
  EXPECT_FALSE(skips({row(256, 0.05), row(1024, 0.8)}, 4096));
}

TEST(Schedule, TinyTimesForecastNothing) {
  EXPECT_FALSE(skips({row(2, 1e-6), row(4, 1e-4)}, 1000000));
}

TEST(Schedule, APassedLimitEndsTheCurveAndACrashDoesNot) {
  for (Status status : {Status::Timeout, Status::OutOfMemory, Status::Skipped})
    EXPECT_TRUE(skips({row(16, 0, status)}, 32));
  EXPECT_FALSE(skips({row(16, 0, Status::Crash)}, 32));
}

TEST(Schedule, SlowCellsGetFewerSamples) {
  Plan plan = {.samples = 5, .cellSeconds = 10};
  EXPECT_EQ(samplesOf(row(16, 0.1), plan), 5u);
  EXPECT_EQ(samplesOf(row(16, 4), plan), 3u);
  EXPECT_EQ(samplesOf(row(16, 30), plan), 1u);
  EXPECT_EQ(samplesOf(row(16, 0, Status::Crash), plan), 1u);
  EXPECT_EQ(samplesOf(row(16, 0.1), {.metrics = {"memory"}}), 1u);
}

TEST(Schedule, OnlyProbesWithoutAFigureAreMissing) {
  Plan plan = {.metrics = {"time", "memory", "instructions"}};
  Sample sample = row(16, 1);
  EXPECT_EQ(missingProbes(sample, plan).size(), 2u);
  sample.values[Metric::PeakBytes] = 0;
  EXPECT_EQ(missingProbes(sample, plan),
            std::vector{findProbe("instructions")});
  EXPECT_TRUE(missingProbes(row(16, 0, Status::Timeout), plan).empty());
}
