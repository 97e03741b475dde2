// `ab` and `compare` on the noise of real runs. Each test prints its rate,
// which docs/gating.md quotes.

#include "bench/analysis/Compare.h"
#include "bench/analysis/PairedComparison.h"
#include "tests/unit/analysis/Samples.h"

#include <random>

using namespace llvm;
using namespace slotbench;

namespace {

constexpr size_t kCells = 10, kSamples = 5;

/// Times are differences from their median over all runs, in hundredths of a
/// percent.
struct RecordedRun {
  std::array<int, kCells * kSamples> times;
  /// The upper quartile of each cell's `waiting_percent`.
  std::array<int, kCells> waitingPercent;
};

#include "tests/unit/analysis/RecordedRuns.inc"

struct Machine {
  const char *name;
  ArrayRef<RecordedRun> runs;
};

CellKey cellAt(size_t index, const char *variant) {
  return {std::to_string(index / 2), variant, index % 2 ? 256u : 64u};
}

/// The recorded machine has a fixed clock, so every reference time is the same.
Sample sampleOf(const RecordedRun &run, size_t cell, size_t index,
                const char *variant, double factor) {
  CellKey key = cellAt(cell, variant);
  double time = double(key.slots) * (1e4 + run.times[cell * kSamples + index]);
  return makeSample(key, {{Metric::Time, time * factor},
                          {Metric::ReferenceTime, 1e4},
                          {Metric::Waiting, run.waitingPercent[cell]}});
}

/// The factor by which a trial multiplies the time of a cell.
using Slowdown = function_ref<double(unsigned trial, size_t cell)>;

Results resultsOf(const RecordedRun &run,
                  function_ref<double(size_t cell)> slowdown) {
  Results results;
  for (size_t cell = 0; cell < kCells; ++cell)
    for (size_t index = 0; index < kSamples; ++index)
      results.samples.push_back(
          sampleOf(run, cell, index, "v", slowdown(cell)));
  return results;
}

class RecordedNoise : public testing::TestWithParam<Machine> {
protected:
  /// Replays one `ab`, whose pairs are neighbouring samples of a recorded cell.
  /// `kBudget` is the number of pairs that fit into the default time budget.
  bool failsAb(function_ref<double(size_t cell)> slowdown) {
    constexpr size_t kBudget = 280;
    Results results;
    PairedComparison comparison(results, "base");
    auto addPair = [&](size_t cell) {
      const RecordedRun &run =
          GetParam().runs[random() % GetParam().runs.size()];
      size_t base = random() % (kSamples - 1), next = base + 1;
      if (random() % 2)
        std::swap(base, next);
      comparison.add(sampleOf(run, cell, base, "base", 1),
                     sampleOf(run, cell, next, "new", slowdown(cell)));
    };
    for (size_t cell = 0; cell < kCells; ++cell)
      addPair(cell);
    for (size_t pairs = 0;;) {
      std::vector<PairedComparison::Cell> round =
          comparison.nextRound(pairs >= kBudget);
      if (round.empty())
        return comparison.hasConfirmedRegression();
      pairs += round.size();
      for (const auto &[workload, size] : round)
        addPair(2 * std::stoul(workload) + (size == 256));
    }
  }

  /// The share of `compare` verdicts that fail, over all ordered pairs of runs.
  static double compareAll(StringRef what, Slowdown slowdown) {
    unsigned failures = 0, trial = 0;
    for (const RecordedRun &before : GetParam().runs)
      for (const RecordedRun &after : GetParam().runs)
        if (&before != &after) {
          Results base = resultsOf(before, [](size_t) { return 1; });
          Results next = resultsOf(
              after, [&](size_t cell) { return slowdown(trial, cell); });
          failures += cantFail(compareRuns(base, next)).failed();
          ++trial;
        }
    return report(what, failures, trial);
  }

  double repeatAb(StringRef what, unsigned trials, Slowdown slowdown) {
    unsigned failures = 0;
    for (unsigned trial = 0; trial < trials; ++trial)
      failures += failsAb([&](size_t cell) { return slowdown(trial, cell); });
    return report(what, failures, trials);
  }

  static double report(StringRef what, unsigned hits, unsigned trials) {
    outs() << GetParam().name << ", " << what << ": " << hits << " of "
           << trials << "\n";
    return double(hits) / trials;
  }

  std::mt19937 random{1};
};

class QuietNoise : public RecordedNoise {};

TEST_P(RecordedNoise, AbRaisesAtMostOneFalseAlarmInAThousand) {
  EXPECT_LE(repeatAb("false alarms of ab", 1000, [](auto, auto) { return 1; }),
            0.001);
}

TEST_P(RecordedNoise, CompareRaisesAtMostOneFalseAlarmInAThousand) {
  EXPECT_LE(compareAll("false alarms of compare", [](auto, auto) { return 1; }),
            0.001);
}

TEST_P(RecordedNoise, CompareAlwaysFindsADoubledTimeInEveryCell) {
  EXPECT_EQ(compareAll("every cell doubled, found by compare",
                       [](auto, auto) { return 2; }),
            1);
}

// The bound guards the rate that docs/gating.md states for a busy machine.
TEST_P(RecordedNoise, CompareMostlyFindsADoubledTimeInOneCell) {
  EXPECT_GE(compareAll("one cell doubled, found by compare",
                       [](unsigned trial, size_t cell) {
                         return cell == trial % kCells ? 2 : 1;
                       }),
            0.7);
}

TEST_P(QuietNoise, AbFindsThreePercentInEveryCell) {
  EXPECT_GE(repeatAb("3% in every cell found by ab", 200,
                     [](auto, auto) { return 1.03; }),
            0.95);
}

TEST_P(QuietNoise, AbFindsFivePercentInOneCell) {
  EXPECT_GE(repeatAb("5% in one cell found by ab", 200,
                     [](unsigned trial, size_t cell) {
                       return cell == trial % kCells ? 1.05 : 1;
                     }),
            0.95);
}

// The bound guards the rate that docs/gating.md states.
TEST_P(QuietNoise, CompareMostlyFindsTenPercent) {
  EXPECT_GE(compareAll("10% in every cell found by compare",
                       [](auto, auto) { return 1.1; }),
            0.85);
}

constexpr Machine kQuiet{"quiet", kQuietRuns};
constexpr auto kNameOf = [](const auto &info) { return info.param.name; };

INSTANTIATE_TEST_SUITE_P(On, RecordedNoise,
                         testing::Values(kQuiet, Machine{"busy", kBusyRuns}),
                         kNameOf);
INSTANTIATE_TEST_SUITE_P(On, QuietNoise, testing::Values(kQuiet), kNameOf);

} // namespace
