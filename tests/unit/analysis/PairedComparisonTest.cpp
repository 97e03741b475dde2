// The decisions of `ab`, on simulated machines.

#include "bench/analysis/PairedComparison.h"
#include "tests/unit/analysis/Samples.h"

#include <random>

using namespace slotbench;

namespace {

/// Simulates `ab` on five workloads at two sizes. `budget` counts sample pairs.
struct Simulation {
  /// The deviation of one process's log time.
  double noise = 0.02;
  /// The share of processes that another program makes 50% slower.
  double disturbed = 0;
  std::function<double(const CellKey &)> slowdown = [](auto &) { return 1; };
  size_t budget = 200;
  size_t pairsTaken = 0;
  std::mt19937 random{1};

  Sample take(const PairedComparison::Cell &place, const char *variant) {
    CellKey cell{place.first, variant, place.second};
    double time = 1000 * double(cell.slots) *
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
    PairedComparison trial(results, "base");
    for (pairsTaken = 0;;) {
      std::vector<PairedComparison::Cell> round =
          trial.nextRound(pairsTaken >= budget);
      if (round.empty())
        return llvm::cantFail(trial.verdict());
      pairsTaken += round.size();
      for (const PairedComparison::Cell &cell : round) {
        Sample before = take(cell, "base");
        trial.add(std::move(before), take(cell, "new"));
      }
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

TEST(PairedComparison, FivePercentEverywhereIsFound) {
  EXPECT_GE((Simulation{.slowdown = fivePercent}).alarmsIn(100), 98);
  Simulation busy{.noise = 0.04, .disturbed = 0.05, .slowdown = fivePercent};
  EXPECT_GE(busy.alarmsIn(100), 85);
}

TEST(PairedComparison, FivePercentInOneCellIsFound) {
  Simulation simulation{.noise = 0.015, .slowdown = [](const CellKey &cell) {
                          return cell.name() == "c/new/256" ? 1.05 : 1;
                        }};
  EXPECT_GE(simulation.alarmsIn(100), 95);
}

TEST(PairedComparison, AQuietMachineNeedsFewPairs) {
  Simulation simulation{.noise = 0.003};
  EXPECT_EQ(simulation.run().overall(), FindingKind::Same);
  EXPECT_EQ(simulation.pairsTaken, 50u);
}

TEST(PairedComparison, AGrossChangeIsConfirmedEvenWithNoBudget) {
  Simulation simulation{.slowdown = [](auto &) { return 3; }, .budget = 0};
  EXPECT_TRUE(simulation.run().failed());
}

TEST(PairedComparison, NoiseThatHidesTheAnswerIsInconclusive) {
  Verdict verdict = Simulation{.noise = 0.5}.run();
  EXPECT_EQ(verdict.overall(), FindingKind::Inconclusive);
  EXPECT_NE(verdict.findings[0].detail.find("--budget"), std::string::npos);
}

TEST(PairedComparison, ACrashInALaterRoundFailsTheGate) {
  int calls = 0;
  Simulation simulation{.slowdown = [&](auto &) { return ++calls != 25; }};
  Verdict verdict = simulation.run();
  EXPECT_EQ(verdict.findings[0].topic(), "status");
  EXPECT_EQ(verdict.count(FindingKind::Regression), 1u);
}

TEST(PairedComparison, AnEarlyLookOfAGainDoesNotHideARegression) {
  int calls = 0;
  Simulation simulation{.noise = 0.01, .slowdown = [&](auto &) {
                          return ++calls <= 30 ? 0.96 : 1.3;
                        }};
  EXPECT_TRUE(simulation.run().failed());
}

TEST(PairedComparison, TheFiguresOfAFindingAgreeWithEachOther) {
  Simulation simulation{.noise = 0.1, .slowdown = [](const CellKey &cell) {
                          return double(cell.slots) / 100;
                        }};
  Finding finding = findingOf(simulation.run(), "a/new", "time exponent");
  EXPECT_EQ(finding.kind, FindingKind::Regression);
  EXPECT_NEAR(finding.after.value_or(0) - finding.before.value_or(0),
              finding.change.value_or(Interval()).value, 1e-9);
}

TEST(PairedComparison, SamplesThatTieAreAsUncertainAsTheirRounding) {
  Results results;
  PairedComparison trial(results, "base");
  auto timed = [](const char *variant, double time) {
    Sample sample = makeSample({"w", variant, 8}, {{Metric::Time, time}});
    sample.method = Method::Tool;
    return sample;
  };
  for (int pair = 0; pair < 4; ++pair)
    trial.add(timed("base", 2e5), timed("new", 3e5));
  Finding finding = llvm::cantFail(trial.verdict()).findings.at(0);
  EXPECT_EQ(finding.kind, FindingKind::Inconclusive);
  EXPECT_LT(finding.change.value_or(Interval()).low, 0.3);
}
