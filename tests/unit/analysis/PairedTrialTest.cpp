// The decisions of `ab`, on simulated machines.

#include "bench/analysis/PairedTrial.h"
#include "tests/unit/analysis/Samples.h"

#include <random>

using namespace slotbench;

namespace {

/// Five workloads at two sizes, and a budget of so many pairs of processes.
struct Simulation {
  /// The deviation of one process's log time.
  double noise = 0.02;
  /// The share of processes that a neighbour slows by half.
  double disturbed = 0;
  std::function<double(const CellKey &)> slowdown = [](auto &) { return 1; };
  size_t budget = 200;
  size_t pairsTaken = 0;
  std::mt19937 random{1};

  Sample take(const PairedTrial::Site &site, const char *variant) {
    CellKey cell{site.first, variant, site.second};
    double time = double(cell.slots) *
                  std::exp(std::normal_distribution(0.0, noise)(random));
    if (std::bernoulli_distribution(disturbed)(random))
      time *= 1.5;
    if (cell.variant == "new")
      time *= slowdown(cell);
    return time > 0 ? makeSample(cell, {{Metric::Time, time}})
                    : makeFailure(cell, Status::Crash);
  }

  Verdict run() {
    Results results;
    for (const char *workload : {"a", "b", "c", "d", "e"})
      for (uint64_t slots : {256, 1024})
        for (const char *variant : {"base", "new"})
          results.samples.push_back(take({workload, slots}, variant));
    PairedTrial trial(results, "base");
    for (pairsTaken = 0;;) {
      PairedTrial::Round round;
      for (const auto &site : trial.nextRound(pairsTaken >= budget))
        round[site] = {take(site, "base"), take(site, "new")};
      if (round.empty())
        return llvm::cantFail(trial.verdict());
      pairsTaken += round.size();
      trial.add(round);
    }
  }

  int alarmsIn(int trials) {
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial)
      alarms += run().failed();
    return alarms;
  }
};

double fivePercent(const CellKey &) { return 1.05; }

} // namespace

TEST(PairedTrial, AVariantAgainstItselfSeldomRaisesAnAlarm) {
  EXPECT_LE(Simulation().alarmsIn(300), 3);
  EXPECT_LE((Simulation{.noise = 0.06, .disturbed = 0.1}).alarmsIn(300), 3);
}

TEST(PairedTrial, FivePercentEverywhereIsFound) {
  EXPECT_GE((Simulation{.slowdown = fivePercent}).alarmsIn(100), 98);
  Simulation busy{.noise = 0.04, .disturbed = 0.05, .slowdown = fivePercent};
  EXPECT_GE(busy.alarmsIn(100), 85);
}

TEST(PairedTrial, FivePercentInOneCellIsFound) {
  Simulation simulation{.noise = 0.015, .slowdown = [](const CellKey &cell) {
                          return cell.name() == "c/new/256" ? 1.05 : 1;
                        }};
  EXPECT_GE(simulation.alarmsIn(100), 95);
}

TEST(PairedTrial, AQuietMachineNeedsFewPairs) {
  Simulation simulation{.noise = 0.003};
  EXPECT_EQ(simulation.run().overall(), Judgement::Same);
  EXPECT_EQ(simulation.pairsTaken, 30u);
}

TEST(PairedTrial, AGrossChangeIsConfirmedEvenWithNoBudget) {
  Simulation simulation{.slowdown = [](auto &) { return 3; }, .budget = 0};
  EXPECT_TRUE(simulation.run().failed());
}

TEST(PairedTrial, NoiseThatHidesTheAnswerIsInconclusive) {
  Verdict verdict = Simulation{.noise = 0.5}.run();
  EXPECT_EQ(verdict.overall(), Judgement::Inconclusive);
  EXPECT_NE(verdict.findings[0].detail.find("--budget"), std::string::npos);
}

TEST(PairedTrial, ACrashInALaterRoundFailsTheGate) {
  int calls = 0;
  Simulation simulation{.slowdown = [&](auto &) { return ++calls != 25; }};
  Verdict verdict = simulation.run();
  EXPECT_EQ(verdict.findings[0].topic(), "status");
  EXPECT_EQ(verdict.count(Judgement::Regression), 1u);
}

TEST(SequentialTest, ASuspicionIsJudgedOnFreshValuesAlone) {
  SequentialTest test(0.03, 0.01);
  for (double value : {0.50, 0.51, 0.52})
    test.add(value);
  EXPECT_EQ(test.ruling().judgement, Judgement::Inconclusive);
  for (double value : {0.001, -0.001, 0.002, 0.0})
    test.add(value);
  EXPECT_EQ(test.ruling().judgement, Judgement::Same);
}
