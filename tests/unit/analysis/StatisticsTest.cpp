// Statistics against values from SciPy 1.10, and the summaries built on them.

#include "bench/analysis/Curves.h"
#include "bench/support/Median.h"
#include "tests/unit/analysis/Samples.h"

#include <cmath>

using namespace slotbench;
using enum Metric;

static constexpr double kValues[] = {2.1, 3.4, 1.9,  5.6, 4.4,
                                     3.0, 2.8, 40.0, 3.9, 4.1};

TEST(Statistics, QuartilesMatchNumPy) {
  EXPECT_DOUBLE_EQ(quantile(kValues, 0.25), 2.85);
  EXPECT_DOUBLE_EQ(median(kValues), 3.65);
  EXPECT_DOUBLE_EQ(quantile(kValues, 0.75), 4.325);
  EXPECT_DOUBLE_EQ(quantile(kValues, 1), 40);
  EXPECT_NEAR(robustDeviation(kValues), 1.18608, 1e-5);
}

TEST(Statistics, CriticalValuesMatchTheTables) {
  EXPECT_NEAR(criticalT(0.025, 1), 12.706205, 1e-5);
  EXPECT_NEAR(criticalT(0.025, 4), 2.776445, 1e-5);
  EXPECT_NEAR(criticalT(0.025, 30), 2.042272, 1e-5);
  EXPECT_NEAR(criticalT(1e-4, 2.5), 34.867969, 1e-5);
  EXPECT_NEAR(criticalT(0.025, INFINITY), 1.959964, 1e-5);
}

TEST(Statistics, ATrimmedMeanHasYuensError) {
  Estimate estimate = trimmedMean(kValues);
  EXPECT_NEAR(estimate.value, 3.6, 1e-12);
  EXPECT_NEAR(estimate.error, 0.39072582, 1e-8);
  EXPECT_EQ(estimate.degreesOfFreedom, 5);
}

TEST(Statistics, ADifferenceOfMeansIsWelchsTest) {
  Estimate difference =
      trimmedMean({1, 2, 4, 7}) + trimmedMean({3, 9, 11}) * -1;
  EXPECT_NEAR(difference.value / difference.error, -1.51864185, 1e-8);
  // At half its p-value, the interval just touches zero.
  EXPECT_NEAR(difference.interval(0.22060812 / 2).high, 0, 1e-6);
}

TEST(Statistics, ASlopeMatchesLinregress) {
  EXPECT_NEAR(fitSlope({1, 2, 3, 4, 5}, {2.0, 4.1, 5.9, 8.3, 9.8}), 1.98,
              1e-12);
}

TEST(Summary, OneFailedSampleFailsItsCell) {
  Results results{.samples = {makeSample({"w", "v", 8}, {{Time, 5}}),
                              makeFailure({"w", "v", 8}, Status::Crash)}};
  std::vector<CellSummary> cells = summarize(results);
  ASSERT_EQ(cells.size(), 1u);
  EXPECT_EQ(cells[0].status, Status::Crash);
  EXPECT_FALSE(cells[0].values[Time]);
}

TEST(Curves, TheExponentIsThatOfTheLargestSizesThatFinished) {
  Results results;
  for (uint64_t slots : {1024, 4, 256, 64})
    for (double noise : {0.98, 1.0, 1.02})
      results.samples.push_back(makeSample(
          {"w", "v", slots},
          {{Time, slots == 4 ? 1e6 : noise * double(slots * slots)}}));
  results.samples.push_back(makeFailure({"w", "v", 4096}, Status::Timeout));
  std::vector<CellSummary> cells = summarize(results);
  Interval exponent =
      fitCurves(cells).at(0).exponent[Time].value_or(Interval());
  EXPECT_NEAR(exponent.value, 2, 1e-9);
  EXPECT_LT(exponent.low, 1.99);
  EXPECT_GT(exponent.low, 1.9);
}

TEST(Growth, AFixedCostCancelsAtAnySizes) {
  for (double exponent : {0.5, 1.0, 1.3, 2.0, 3.0})
    for (double middle : {110, 200, 900}) {
      CostCurve curve{Instructions, {100, middle, 1000}};
      for (double size : curve.sizes)
        curve.costs.push_back(3 + std::pow(size / 100, exponent));
      PowerFit fit = fitPower(curve);
      EXPECT_NEAR(fit.exponent, exponent, 1e-9);
      curve.costs[1] *= std::exp(1e-7);
      EXPECT_NEAR((fitPower(curve).exponent - fit.exponent) / 1e-7,
                  fit.weights[1], 1e-3 * std::abs(fit.weights[1]));
    }
}

TEST(Growth, ACurveThatBarelyRisesIsFlat) {
  EXPECT_NEAR(fitPower({Time, {64, 256, 1024}, {100, 101, 105}}).exponent, 0,
              0.02);
}
