// Properties that the ranking of variants must have on any results.

#include "bench/analysis/Ranking.h"
#include "tests/unit/analysis/RandomResults.h"

using namespace llvm;
using namespace slotbench;
using enum Metric;

static constexpr unsigned kTrials = 1000;
static constexpr Mishaps kEveryMishap = {0.3, 0.1, 0.1};

/// A variant with no rank comes after all that have one.
static std::map<std::string, unsigned> placesIn(const Results &results) {
  std::vector<CellSummary> cells = summarize(results);
  std::map<std::string, unsigned> places;
  for (const RankedVariant &variant : rankVariants(cells).overall)
    places[variant.name] = variant.rank.value_or(UINT_MAX);
  return places;
}

/// Whether the two share a cell, and `a` did as much in less time in each.
static bool isAlwaysFaster(const Results &results, StringRef a, StringRef b) {
  bool share = false;
  for (const Sample &own : results.samples)
    for (const Sample &other : results.samples) {
      if (own.cell.variant != a ||
          other.cell != CellKey{own.cell.workload, b.str(), own.cell.slots})
        continue;
      if (!own.ok() || !other.ok() || own.values[Time] >= other.values[Time] ||
          own.values[SlotsLeft] > 20 || other.values[SlotsLeft] > 20)
        return false;
      share = true;
    }
  return share;
}

TEST(RankingProperty, AVariantThatIsFasterInEverySharedCellIsNeverBelow) {
  std::mt19937 random(1);
  unsigned pairs = 0;
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    Results results = randomResults(random, kEveryMishap);
    auto places = placesIn(results);
    for (const auto &[a, placeOfA] : places)
      for (const auto &[b, placeOfB] : places)
        if (isAlwaysFaster(results, a, b)) {
          ++pairs;
          ASSERT_LE(placeOfA, placeOfB) << "trial " << trial;
        }
  }
  EXPECT_GT(pairs, kTrials);
}

TEST(RankingProperty, TimingOutOrSkippingWorkNeverLiftsAVariant) {
  std::mt19937 random(2);
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    Results results = randomResults(random, {.timeout = 0.1});
    auto before = placesIn(results);
    Sample &cell = results.samples[random() % results.samples.size()];
    bool othersDidIt = any_of(results.samples, [&](const Sample &other) {
      return &other != &cell && other.ok() &&
             other.cell.slots == cell.cell.slots &&
             other.cell.workload == cell.cell.workload;
    });
    if (trial % 2 && cell.ok() && othersDidIt) {
      cell.values[SlotsLeft] = double(cell.cell.slots);
      cell.values[Time] = 1;
    } else {
      cell.status = Status::Timeout;
    }
    auto after = placesIn(results);
    const std::string &changed = cell.cell.variant;
    for (const auto &[other, place] : before)
      if (place < before[changed] && after[other] != UINT_MAX) {
        ASSERT_LE(after[other], after[changed]) << "trial " << trial;
      }
  }
}

TEST(RankingProperty, AWorkloadThatAVariantDoesNotRunNeverLiftsIt) {
  std::mt19937 random(3);
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    Results results = randomResults(random, {});
    auto before = placesIn(results);
    // The others do badly on the new workload, which lowers their means.
    for (const std::string &variant : make_first_range(before))
      if (variant != "a")
        results.samples.push_back(makeSample(
            {"hard", variant, 1000},
            {{Time, variant == "upstream" ? 1 : 1e3 + double(random() % 1000)},
             {SlotsLeft, double(random() % 200)}}));
    auto after = placesIn(results);
    for (const auto &[other, place] : before)
      if (place < before["a"]) {
        ASSERT_LE(after[other], after["a"]) << "trial " << trial;
      }
  }
}

TEST(RankingProperty, AFewSlotsInThousandsChangeNoRank) {
  std::mt19937 random(4);
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    Results results = randomResults(random, kEveryMishap);
    auto before = placesIn(results);
    for (Sample &sample : results.samples)
      if (std::optional<double> &left = sample.values[SlotsLeft])
        *left += double(random() % 6);
    ASSERT_EQ(placesIn(results), before) << "trial " << trial;
  }
}

TEST(RankingProperty, TheOrderAgreesWithTheSpeedupsOrSaysWhyNot) {
  std::mt19937 random(5);
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    bool isComplete = trial % 2;
    Results results =
        randomResults(random, isComplete ? Mishaps() : kEveryMishap);
    std::vector<CellSummary> cells = summarize(results);
    Ranking ranking = rankVariants(cells);
    for (const RankedVariant &a : ranking.overall)
      for (const RankedVariant &b : ranking.overall)
        if (a.speedup && b.speedup && a.rank < b.rank &&
            a.speedup->ratio < b.speedup->ratio) {
          ASSERT_TRUE(!isComplete && b.outrankedBy) << "trial " << trial;
        }
  }
}

TEST(RankingProperty, ASpeedupIsOverTheBaselineWhereBothDidTheJob) {
  std::mt19937 random(6);
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    Results results = randomResults(random, kEveryMishap);
    std::vector<CellSummary> cells = summarize(results);
    Ranking ranking = rankVariants(cells);
    for (const RankedWorkload &workload : ranking.workloads)
      for (const RankedInput &input : workload.inputs)
        for (const RankedCell &cell : input.cells) {
          const RankedCell *base = input.cellOf(ranking.baseline);
          ASSERT_EQ(cell.speedup.has_value(),
                    base && base->didJob() && cell.didJob());
          if (cell.speedup) {
            ASSERT_DOUBLE_EQ(cell.speedup->ratio *
                                 cell.summary->median(Time).value_or(0),
                             base->summary->median(Time).value_or(0));
          }
        }
  }
}
