// The order of variants, their speed-ups, and their shares of the job.

#include "bench/analysis/Ranking.h"
#include "tests/unit/analysis/Samples.h"

using namespace slotbench;
using enum Metric;
using enum Participation;
using Names = std::vector<std::string>;

namespace {

struct Ranked {
  explicit Ranked(std::vector<Sample> samples, bool timed = true)
      : results{.samples = std::move(samples)}, cells(summarize(results)),
        ranking(rankVariants(cells, timed)) {}

  /// The variants that have a rank.
  Names order() const {
    Names names;
    for (const RankedVariant &variant : ranking.overall)
      if (variant.rank)
        names.push_back(variant.name);
    return names;
  }
  /// Returns the variant's cell in the first workload, at its largest size.
  const RankedCell &cellOf(llvm::StringRef variant) const {
    return *ranking.workloads.at(0).inputs.back().cellOf(variant);
  }
  double bestSpeedup() const {
    return ranking.overall.at(0).speedup.value_or(Speedup{0}).ratio;
  }

  Results results;
  std::vector<CellSummary> cells;
  Ranking ranking;
};

} // namespace

static Sample cell(const CellKey &key, double time, double left = 0) {
  return makeSample(key, {{Time, time}, {SlotsLeft, left}});
}

TEST(Ranking, AVariantThatSkippedWorkHasNoRankSpeedupOrExponent) {
  Ranked ranked({cell({"w", "upstream", 8}, 1, 8),
                 cell({"w", "upstream", 80}, 9, 80), cell({"w", "slow", 8}, 50),
                 cell({"w", "slow", 80}, 500), cell({"w", "fast", 8}, 4),
                 cell({"w", "fast", 80}, 40), cell({"w", "clone", 80}, 2, 80)});
  EXPECT_EQ(ranked.order(), (Names{"fast", "slow"}));
  EXPECT_EQ(ranked.ranking.baseline, "slow");
  EXPECT_EQ(ranked.cellOf("upstream").participation, SkippedWork);
  EXPECT_FALSE(ranked.cellOf("upstream").speedup);
  EXPECT_EQ(ranked.cellOf("clone").participation, Reference);
  for (const Curve &curve : ranked.ranking.workloads[0].curves)
    EXPECT_EQ(curve.exponent[Time].has_value(),
              curve.variant() == "slow" || curve.variant() == "fast");
}

TEST(Ranking, TwoSlotsInThousandsAreARemark) {
  Ranked ranked({cell({"stb", "upstream", 6486}, 90, 375),
                 cell({"stb", "llvm-ir", 6486}, 10, 377)});
  EXPECT_EQ(ranked.order(), (Names{"llvm-ir", "upstream"}));
  EXPECT_DOUBLE_EQ(ranked.bestSpeedup(), 9);
  EXPECT_EQ(ranked.cellOf("llvm-ir").work.extraSlots, 2);
}

TEST(Ranking, AVariantWithNoSpeedupThatBeatsNobodyHasNoRank) {
  Ranked ranked({cell({"cfg", "upstream", 8}, 9), cell({"cfg", "fused", 8}, 1),
                 cell({"scf", "upstream", 8}, 1, 8),
                 cell({"scf", "fused", 8}, 2), cell({"scf", "via-cf", 8}, 90)});
  EXPECT_EQ(ranked.order(), (Names{"fused", "upstream"}));
  EXPECT_DOUBLE_EQ(ranked.bestSpeedup(), 9);
}

TEST(Ranking, VariantsThatBeatEachOtherInACircleShareARank) {
  Ranked ranked({cell({"x", "a", 8}, 1), cell({"x", "b", 8}, 2),
                 cell({"y", "b", 8}, 1), cell({"y", "c", 8}, 2),
                 cell({"z", "c", 8}, 1), cell({"z", "a", 8}, 2)});
  for (const RankedVariant &variant : ranked.ranking.overall)
    EXPECT_EQ(variant.rank, 1U);
}

TEST(Ranking, AVariantThatIsWrongAtOneSizeHasNoRankAtAny) {
  Ranked ranked({makeFailure({"w", "wrong", 8}, Status::WrongResult),
                 cell({"w", "wrong", 64}, 1), cell({"w", "right", 64}, 9, 32)});
  EXPECT_EQ(ranked.order(), Names{"right"});
  EXPECT_FALSE(ranked.cellOf("wrong").rank);
}

TEST(Ranking, DoingNothingDoesNotWinWhereTheOthersTimedOut) {
  Ranked ranked({cell({"w", "idle", 8}, 1, 8), cell({"w", "real", 8}, 9),
                 cell({"w", "idle", 64}, 1, 64),
                 makeFailure({"w", "real", 64}, Status::Timeout)});
  EXPECT_EQ(ranked.cellOf("idle").participation, SkippedWork);
}

TEST(Ranking, TimingOutInItsWorstCellDoesNotLiftAVariant) {
  Ranked ranked({cell({"a", "upstream", 8}, 100), cell({"a", "steady", 8}, 2),
                 cell({"a", "fragile", 8}, 1), cell({"b", "upstream", 8}, 100),
                 cell({"b", "steady", 8}, 50),
                 makeFailure({"b", "fragile", 8}, Status::Timeout)});
  EXPECT_EQ(ranked.order(), (Names{"steady", "upstream", "fragile"}));
}

TEST(Ranking, AVariantThatCrashedEverywhereIsNotTheBaseline) {
  Ranked ranked({makeFailure({"w", "r22", 8}, Status::Crash),
                 cell({"w", "r19", 8}, 4), cell({"w", "r23", 8}, 1)});
  EXPECT_EQ(ranked.ranking.baseline, "r19");
}

TEST(Ranking, InstructionsDecideIfTimeWasNotAskedFor) {
  std::vector<Sample> samples = {
      makeSample({"w", "upstream", 8}, {{Time, 2}, {Instructions, 4}}),
      makeSample({"w", "mine", 8}, {{Time, 1}, {Instructions, 1}})};
  EXPECT_DOUBLE_EQ(Ranked(samples).bestSpeedup(), 2);
  EXPECT_DOUBLE_EQ(Ranked(samples, /*timed=*/false).bestSpeedup(), 4);
}

static Sample doing(Work work, Sample sample) {
  sample.work = work;
  return sample;
}

TEST(WorkDone, PassesWithOtherJobsAreRankedByCostAlone) {
  std::vector<Sample> samples = {
      doing(Work::Unknown, cell({"w", "cse", 8}, 1, 8)),
      doing(Work::Unknown, cell({"w", "dce", 8}, 2, 0))};
  EXPECT_EQ(Ranked(samples).order(), (Names{"cse", "dce"}));
  samples.push_back(cell({"w", "fused", 8}, 3));
  EXPECT_EQ(Ranked(samples).cellOf("cse").participation, OtherWork);
}

TEST(WorkDone, SplittingMayRaiseTheNumberOfSlots) {
  auto splitter = [](const char *name, double slotsLeft, double bytesLeft) {
    return doing(Work::Bytes,
                 makeSample({"w", name, 10}, {{Time, 1},
                                              {SlotsLeft, slotsLeft},
                                              {SlotBytes, 1000},
                                              {BytesLeft, bytesLeft}}));
  };
  Ranked ranked({splitter("whole", 2, 100), splitter("pieces", 25, 100),
                 splitter("lazy", 8, 900), splitter("keeps-array", 2, 600)});
  EXPECT_EQ(ranked.cellOf("whole").participation, DidJob);
  EXPECT_EQ(ranked.cellOf("pieces").participation, DidJob);
  EXPECT_EQ(ranked.cellOf("keeps-array").participation, DidJob);
  EXPECT_EQ(ranked.cellOf("lazy").participation, SkippedWork);
}

TEST(WorkDone, TheSizeOfATemplateIsNotItsNumberOfSlots) {
  auto promoter = [](const char *name, double slotsLeft) {
    Sample sample = makeSample({"t", name, 4}, {{Time, 1},
                                                {SlotsLeft, slotsLeft},
                                                {SlotBytes, 4000},
                                                {BytesLeft, 4 * slotsLeft}});
    sample.recipe.templatePath = "t.mlir.j2";
    return sample;
  };
  Ranked ranked({promoter("a", 50), promoter("b", 52)});
  EXPECT_EQ(ranked.cellOf("b").participation, DidJob);
}
