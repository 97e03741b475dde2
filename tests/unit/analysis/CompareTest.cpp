// Tests of the rules by which `compare` judges two stored runs.

#include "bench/analysis/Compare.h"
#include "tests/unit/analysis/Samples.h"

#include <random>

using namespace slotbench;
using enum FindingKind;
using enum Metric;

static Results oneCell(Values values) {
  return {.samples = {makeSample({"w", "v", 8}, values)}};
}

static Verdict compare(const Results &before, const Results &after,
                       const CompareOptions &options = {}) {
  return llvm::cantFail(compareRuns(before, after, options));
}

static CompareOptions withThreshold(llvm::StringRef text) {
  CompareOptions options;
  llvm::cantFail(parseThreshold(text, options.everywhere));
  return options;
}

static std::string refusal(const Results &before, const Results &after) {
  return toString(compareRuns(before, after).takeError());
}

/// Three sizes, whose instructions are `cost(slots)`.
static Results curveOf(double (*cost)(double)) {
  Results results;
  for (uint64_t slots : {64, 256, 1024})
    results.samples.push_back(
        makeSample({"w", "v", slots}, {{Instructions, cost(double(slots))}}));
  return results;
}

static double linear(double slots) { return 1000 * slots; }

/// Ten cells of five samples. `drift` moves all the samples of a cell together.
static Results timedRun(std::mt19937 &random, double drift, double factor = 1) {
  std::normal_distribution<double> normal;
  Results results;
  for (int cell = 0; cell < 10; ++cell) {
    double level = 1e6 * factor * std::exp(drift * normal(random));
    for (int sample = 0; sample < 5; ++sample)
      results.samples.push_back(
          makeSample({std::to_string(cell), "v", 8},
                     {{Time, level * std::exp(0.01 * normal(random))}}));
  }
  return results;
}

TEST(Compare, AnExactMetricNeedsOnlyItsThreshold) {
  Results base = oneCell({{Instructions, 1000}});
  EXPECT_EQ(compare(base, oneCell({{Instructions, 1010}})).overall(),
            Regression);
  EXPECT_EQ(compare(base, oneCell({{Instructions, 1004}})).overall(), Same);
  EXPECT_EQ(compare(base, oneCell({{Instructions, 990}})).overall(),
            Improvement);
}

TEST(Compare, AWorkloadsThresholdBeatsTheSuitesAndTheOptionBeatsBoth) {
  Results base = oneCell({{Instructions, 100}});
  Results next = oneCell({{Instructions, 105}});
  base.context.thresholds.general.percent[Instructions] = 1;
  base.context.thresholds.byWorkload["w"].percent[Instructions] = 10;
  EXPECT_FALSE(compare(base, next).failed());
  EXPECT_TRUE(compare(base, next, withThreshold("2")).failed());
}

TEST(Compare, GettingFasterByPromotingLessFails) {
  Verdict verdict = compare(oneCell({{Instructions, 100}, {SlotsLeft, 0}}),
                            oneCell({{Instructions, 10}, {SlotsLeft, 1}}));
  EXPECT_EQ(verdict.findings[0].topic(), "slots_left");
  EXPECT_EQ(verdict.findings[0].kind, Regression);
  EXPECT_EQ(verdict.count(Improvement), 0u);
}

TEST(Compare, PromotingMoreMayAddBlockArguments) {
  Results base = oneCell({{SlotsLeft, 4}, {BlockArgs, 0}});
  EXPECT_FALSE(
      compare(base, oneCell({{SlotsLeft, 0}, {BlockArgs, 9}})).failed());
  EXPECT_TRUE(
      compare(base, oneCell({{SlotsLeft, 4}, {BlockArgs, 9}})).failed());
}

TEST(Compare, ACellThatNewlyFailsOrIsMissingFails) {
  Results base = curveOf(linear);
  for (Status status : {Status::Timeout, Status::Crash, Status::Skipped,
                        Status::WrongResult, Status::Unsupported}) {
    Results next = base;
    next.samples[2] = makeFailure({"w", "v", 1024}, status);
    EXPECT_EQ(compare(base, next).overall(), Regression);
    EXPECT_EQ(compare(next, next).overall(), Same);
    EXPECT_EQ(compare(next, base).overall(), Improvement);
  }
  Results fewer = base;
  fewer.samples.pop_back();
  EXPECT_TRUE(compare(base, fewer).failed());
  EXPECT_FALSE(compare(base, fewer, {.partial = true}).failed());
  EXPECT_FALSE(compare(fewer, base).failed());
}

TEST(Compare, NothingToCompareIsAnErrorWithItsReason) {
  Results base = oneCell({{Time, 1}});
  Results next = base;
  next.samples[0].inputHash = "other";
  EXPECT_NE(refusal(base, next).find("input differs"), std::string::npos);
  next.samples[0].cell.workload = "other";
  EXPECT_NE(refusal(base, next).find("in common"), std::string::npos);
}

TEST(Compare, ABaseThatFailedEverywhereIsNoPass) {
  Results base{.samples = {makeFailure({"w", "v", 8}, Status::Crash)}};
  EXPECT_NE(refusal(base, oneCell({{Time, 1}})).find("was crash"),
            std::string::npos);
}

TEST(Compare, AFileThatGainedASlotIsAnotherInputAndNoMissingCell) {
  Results base = oneCell({{SlotsLeft, 0}});
  base.samples.push_back(makeSample({"a.ll", "v", 5}, {{SlotsLeft, 0}}));
  base.samples[1].recipe = {.input = "a.ll"};
  Results next = base;
  next.samples[1].cell.slots = 6;
  next.samples[1].inputHash = "other";
  EXPECT_EQ(compare(base, next).overall(), Inconclusive);
}

TEST(Compare, AnotherMachineStopsOnlyTime) {
  Results next = oneCell({{Time, 900}, {Instructions, 200}});
  next.context.host.machine["cpu"] = "other";
  Verdict verdict = compare(oneCell({{Time, 1}, {Instructions, 100}}), next);
  EXPECT_EQ(findingOf(verdict, "w/v/8", "time").kind, NotCompared);
  EXPECT_EQ(findingOf(verdict, "w/v/8", "instructions").kind, Regression);
}

TEST(Compare, AnotherToolchainNeitherFailsNorPassesButStillGatesGrowth) {
  Results next = curveOf([](double slots) { return 1300 * slots; });
  next.context.host.toolchain["compiler"] = "GCC";
  Verdict verdict = compare(curveOf(linear), next);
  EXPECT_EQ(verdict.overall(), Inconclusive);
  EXPECT_NE(verdict.findings[0].detail.find("GCC"), std::string::npos);

  next.samples = curveOf([](double slots) { return slots * slots; }).samples;
  EXPECT_TRUE(compare(curveOf(linear), next).failed());
}

TEST(Compare, ASmallQuadraticTermShowsInTheExponent) {
  Verdict verdict = compare(curveOf(linear), curveOf([](double slots) {
                              return linear(slots) + 0.1 * slots * slots;
                            }),
                            withThreshold("25"));
  ASSERT_EQ(verdict.count(Regression), 1u);
  EXPECT_EQ(verdict.findings[0].topic(), "instructions exponent");
  EXPECT_NE(verdict.findings[0].command.find("--slots 64 256 1024"),
            std::string::npos);
}

TEST(Compare, SavingAFixedCostIsNoWorseGrowth) {
  Results base = curveOf([](double slots) { return linear(slots) + 50000; });
  EXPECT_EQ(compare(base, curveOf(linear)).overall(), Improvement);
  Results next = curveOf(linear);
  next.samples[2].values[Instructions] = linear(1024) + 50001;
  EXPECT_EQ(compare(base, next).overall(), Improvement);
}

TEST(Compare, TheCommandHasTheSmallestSizeThatShowsIt) {
  Verdict verdict = compare(curveOf(linear), curveOf([](double slots) {
                              return linear(slots) * (slots > 100 ? 2 : 1);
                            }));
  EXPECT_NE(findingOf(verdict, "w/v/1024", "instructions")
                .command.find("--slots 256 --"),
            std::string::npos);
}

TEST(Compare, TheCommandHasEveryThresholdThatWasSet) {
  Results base = oneCell({{Instructions, 100}});
  Results next = oneCell({{Instructions, 105}});
  auto optionsAfter = [&](const CompareOptions &options) {
    std::string command = compare(base, next, options).findings[0].command;
    return llvm::StringRef(command).split("--partial").second.str();
  };
  EXPECT_EQ(optionsAfter({}), "");
  // Even the default must be passed on, to override the base's threshold.
  base.context.thresholds.general.percent[Instructions] = 20;
  EXPECT_EQ(optionsAfter(withThreshold("0.5")), " --threshold 0.5");
  next.context.thresholds.byWorkload["w"].exponent = 0.005;
  EXPECT_EQ(optionsAfter(withThreshold("instructions=1.234%")),
            " --threshold instructions=1.234 --threshold exponent=0.005");
}

TEST(Compare, ItNamesTheFunctionsThatGrewMost) {
  Results base = oneCell({{Instructions, 1000}});
  Results next = oneCell({{Instructions, 1400}});
  base.samples[0].functionInstructions = {{"big", 900}, {"small", 50}};
  next.samples[0].functionInstructions = {
      {"big", 950}, {"new", 300}, {"small", 50}, {"unlisted", 40}};
  std::vector<FunctionGrowth> grown = compare(base, next).findings[0].functions;
  ASSERT_EQ(grown.size(), 2u);
  EXPECT_EQ(grown[0].name, "new");
  EXPECT_EQ(grown[1].name, "big");
}

TEST(Compare, TimesThatWereNotAskedForAreNotJudged) {
  Results base = oneCell({{Time, 1}, {Instructions, 5}});
  Results next = oneCell({{Time, 900}, {Instructions, 5}});
  EXPECT_TRUE(compare(base, next).failed());
  base.context.timed = next.context.timed = false;
  EXPECT_EQ(compare(base, next).overall(), Same);
}

TEST(Compare, AToolsColdStartIsNoRegression) {
  Results tool = oneCell({{Time, 4e5}});
  tool.samples[0].method = Method::Tool;
  Verdict verdict = compare(oneCell({{Time, 1e5}}), tool);
  EXPECT_FALSE(verdict.failed());
  EXPECT_NE(verdict.notes.at(0).find("different ways"), std::string::npos);
  tool.samples[0].values[Time] = 4e7;
  EXPECT_TRUE(compare(oneCell({{Time, 1e5}}), tool).failed());
}

TEST(Compare, ManyRealChangesDoNotPassForDrift) {
  Results base, next;
  for (double factor : {0.1, 0.5, 0.5, 1.0, 1.0, 2.0, 2.0, 9.0}) {
    CellKey cell{std::to_string(base.samples.size()), "v", 8};
    base.samples.push_back(makeSample(cell, {{Time, 100}}));
    next.samples.push_back(makeSample(cell, {{Time, 100 * factor}}));
  }
  EXPECT_EQ(compare(base, next).count(Regression), 3u);
}

TEST(Compare, AChangeInTimeFarBeyondDriftFails) {
  std::mt19937 random(1);
  Results before = timedRun(random, 0.01);
  EXPECT_TRUE(compare(before, timedRun(random, 0.01, 1.5)).failed());
}

TEST(Compare, LinearTurningQuadraticFailsThoughNoCellGotWorse) {
  EXPECT_TRUE(compare(curveOf(linear), curveOf([](double slots) {
                        return 0.8 * linear(slots) * slots / 1024;
                      }))
                  .failed());
}

TEST(Compare, SavingALinearTermIsNoWorseGrowth) {
  Results base =
      curveOf([](double slots) { return linear(slots) + slots * slots; });
  EXPECT_EQ(compare(base, curveOf([](double slots) { return slots * slots; }))
                .overall(),
            Improvement);
}

TEST(Compare, AFixedCostCancelsInTheExponent) {
  Finding finding = findingOf(
      compare(curveOf([](double slots) { return linear(slots) + 5e5; }),
              curveOf(linear)),
      "w/v", "instructions exponent");
  EXPECT_NEAR(finding.before.value_or(0), 1, 1e-9);
  EXPECT_NEAR(finding.after.value_or(0), 1, 1e-9);
}

TEST(Compare, MakingAnyCellWorseNeverMakesTheVerdictMilder) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> factor(1, 1.12);
  for (int trial = 0; trial < 40; ++trial) {
    Results base;
    for (const char *workload : {"a", "b", "c"})
      for (uint64_t slots : {64, 256, 1024})
        for (int sample = 0; sample < 5; ++sample) {
          Sample &row = base.samples.emplace_back(
              makeSample({workload, "v", slots},
                         {{Time, 1000 * double(slots) + double(random() % 999)},
                          {Instructions, linear(double(slots))}}));
          if (trial % 2)
            row.values[ReferenceTime] = 1e5;
        }
    Results next = base;
    FindingKind worst = Same;
    for (int step = 0; step < 40; ++step) {
      CellKey cell = base.samples[random() % base.samples.size()].cell;
      Metric metric = random() % 8 ? Time : Instructions;
      double rise = std::pow(factor(random), metric == Time ? 1 : 0.03);
      for (Sample &sample : next.samples)
        if (sample.cell == cell)
          sample.values[metric] = sample.values[metric].value_or(0) * rise;
      FindingKind now = compare(base, next).overall();
      EXPECT_LE(now, worst) << "trial " << trial << ", step " << step;
      worst = now;
    }
    EXPECT_EQ(worst, Regression);
  }
}

TEST(Compare, TheOrderOfRowsChangesNothing) {
  std::mt19937 random(1);
  Results base = timedRun(random, 0.1), next = timedRun(random, 0.3);
  llvm::append_range(base.samples, curveOf(linear).samples);
  llvm::append_range(next.samples, curveOf([](double slots) {
                                     return slots * slots * 50;
                                   }).samples);
  auto describe = [&] {
    std::vector<std::tuple<FindingKind, std::string, std::string, float>> all;
    for (const Finding &each : compare(base, next).findings)
      all.emplace_back(each.kind, each.subject, each.command,
                       each.after.value_or(0));
    return all;
  };
  auto expected = describe();
  for (int trial = 0; trial < 20; ++trial) {
    std::ranges::shuffle(base.samples, random);
    std::ranges::shuffle(next.samples, random);
    EXPECT_EQ(describe(), expected);
  }
}

static Results withReference(Results results, double nanoseconds) {
  for (Sample &sample : results.samples)
    sample.values[ReferenceTime] = nanoseconds;
  return results;
}

TEST(Compare, TimesAreCorrectedByTheReferenceJob) {
  std::mt19937 random(1);
  Results base = withReference(timedRun(random, 0), 100);
  Results slower = timedRun(random, 0, 1.5);
  EXPECT_EQ(compare(base, withReference(slower, 150)).overall(), Same);
  EXPECT_TRUE(compare(base, withReference(slower, 100)).failed());
  EXPECT_TRUE(
      compare(base, withReference(timedRun(random, 0, 1.1), 100)).failed());
}

TEST(Compare, AChangeInTheReferenceJobAloneIsNoRegression) {
  std::mt19937 random(1);
  Results base = withReference(timedRun(random, 0), 100);
  for (double reference : {95, 85, 70, 50})
    EXPECT_FALSE(compare(base, withReference(base, reference)).failed());
}

TEST(Compare, OnlyAToolsTimeIncludesWaitingForAProcessor) {
  std::mt19937 random(1);
  Results base = withReference(timedRun(random, 0), 100);
  Results busy = withReference(timedRun(random, 0, 4), 100);
  for (Sample &sample : busy.samples)
    sample.values[Waiting] = 75;
  EXPECT_TRUE(compare(base, busy).failed());
  for (Sample &sample : llvm::concat<Sample>(base.samples, busy.samples))
    sample.method = Method::Tool;
  EXPECT_EQ(compare(base, busy).overall(), Inconclusive);
}

TEST(Compare, FortyPercentAgainstOneSampleFails) {
  EXPECT_TRUE(compare(oneCell({{Time, 100}}), oneCell({{Time, 140}})).failed());
}

TEST(Compare, AToolsRssIsJudgedNetOfItsEmptyRun) {
  auto tool = [](double peak, double empty) {
    return oneCell({{PeakRss, peak * 0x1p20}, {EmptyRss, empty * 0x1p20}});
  };
  EXPECT_EQ(compare(tool(62, 60), tool(125, 120)).overall(), Same);
  EXPECT_TRUE(compare(tool(520, 500), tool(550, 500)).failed());
}

TEST(Compare, AVariantThatSplitsIsJudgedByTheBytesItLeaves) {
  auto left = [](double slots, double bytes) {
    Results results = oneCell({{SlotsLeft, slots}, {BytesLeft, bytes}});
    results.samples[0].work = Work::Bytes;
    return results;
  };
  EXPECT_FALSE(compare(left(1, 64), left(3, 48)).failed());
  EXPECT_TRUE(compare(left(3, 48), left(1, 64)).failed());
}

TEST(Compare, LeavingManyMoreOpsIsNoImprovement) {
  Verdict verdict =
      compare(oneCell({{Instructions, 100}, {SlotsLeft, 0}, {OpsLeft, 100}}),
              oneCell({{Instructions, 2}, {SlotsLeft, 0}, {OpsLeft, 400}}));
  EXPECT_EQ(verdict.overall(), Inconclusive);
}

TEST(Compare, ItNamesThePassThatGotSlower) {
  Results base = oneCell({{Instructions, 1000}});
  Results next = oneCell({{Instructions, 1200}});
  base.samples[0].passes = {{"inline", {}, 900}, {"cse", {}, 100}};
  next.samples[0].passes = {{"inline", {}, 910}, {"cse", {}, 290}};
  EXPECT_EQ(compare(base, next).findings[0].pass, "cse");
}

TEST(Compare, AnInputIsTheSameIfEitherOfItsHashesIs) {
  Results next = oneCell({{Instructions, 200}});
  next.samples[0].sourceHash = std::exchange(next.samples[0].inputHash, "new");
  EXPECT_TRUE(compare(oneCell({{Instructions, 100}}), next).failed());
}
