// How often planted changes in time are found, and flat histories left alone.
// Each test prints its rate, which docs/history.md quotes.

#include "tests/unit/history/Histories.h"

#include <gtest/gtest.h>

#include <random>

using namespace llvm;
using namespace slotbench;
using namespace slotbench::histories;

namespace {

constexpr size_t kCommits = 200;
constexpr size_t kCells = 6;
constexpr unsigned kTrials = 200;
constexpr unsigned kWideTrials = 100;
using RecordedRun = std::array<int, kCells>;

#include "tests/unit/history/RecordedNoise.inc"

struct Machine {
  const char *name;
  ArrayRef<RecordedRun> runs;
  /// The least share of planted changes of 5% that must be found.
  double leastFound;
};

class NoisyHistory : public testing::TestWithParam<Machine> {
protected:
  /// Returns a history with no change. It copies recorded runs, four in a row,
  /// to keep the noise that cells share and the noise that lasts several runs.
  History flatHistory(size_t cells = kCells) {
    History history = makeHistory(commits);
    ArrayRef<RecordedRun> recorded = GetParam().runs;
    while (history.series.size() < cells) {
      std::array<std::vector<double>, kCells> values;
      for (size_t commit = 0, source = 0; commit < commits; ++commit) {
        source = (commit % 4 ? source + 1 : random()) % recorded.size();
        for (auto [series, offset] : zip(values, recorded[source]))
          series.push_back(1e6 + 100 * offset);
      }
      for (std::vector<double> &series : values)
        addSeries(history, Metric::Time, std::move(series));
    }
    return history;
  }

  size_t randomCommit() { return 10 + random() % (kCommits - 20); }

  static unsigned count(StringRef what, unsigned trials,
                        function_ref<bool()> trial) {
    unsigned hits = 0;
    for (unsigned index = 0; index < trials; ++index)
      hits += trial();
    outs() << GetParam().name << ", " << what << ": " << hits << " of "
           << trials << "\n";
    return hits;
  }

  static bool isStepNear(const History &history, const Event &event,
                         size_t commit) {
    return event.kind == Shift::Kind::Step &&
           std::abs(event.firstBad - &history.runs[commit]) <= 2;
  }

  size_t commits = kCommits;
  std::mt19937 random{1};
};

TEST_P(NoisyHistory, AStepOfFivePercentInOneCellIsFoundWithinTwoCommits) {
  unsigned found = count("5% steps in one cell found", kTrials, [&] {
    History history = flatHistory();
    size_t commit = randomCommit();
    Series &planted = history.series[random() % kCells];
    plantStep(planted, commit, 1.05);
    return any_of(standingOf(history), [&](const Event &event) {
      return isStepNear(history, event, commit) &&
             event.members.front().series == &planted;
    });
  });
  EXPECT_GE(found, GetParam().leastFound * kTrials);
}

TEST_P(NoisyHistory, AStepInEveryCellIsNotTakenForASlowMachine) {
  unsigned found = count("5% steps in all cells found", kTrials, [&] {
    History history = flatHistory();
    size_t commit = randomCommit();
    for (Series &series : history.series)
      plantStep(series, commit, 1.05);
    return any_of(standingOf(history), [&](const Event &event) {
      return isStepNear(history, event, commit) &&
             event.members.size() > kCells / 2;
    });
  });
  EXPECT_GE(found, GetParam().leastFound * kTrials);
}

TEST_P(NoisyHistory, FlatHistoriesRarelyRaiseAnAlarm) {
  unsigned alarms = count("alarms in flat histories", kTrials, [&] {
    History history = flatHistory();
    return !standingOf(history).empty();
  });
  EXPECT_LE(alarms, kTrials / 50);
}

// Each six cells have noise of their own, as if fifty machines took part.
TEST_P(NoisyHistory, WideFlatHistoriesRarelyRaiseAnAlarm) {
  unsigned alarms =
      count("alarms in flat histories of 300 cells", kWideTrials, [&] {
        History history = flatHistory(300);
        return !standingOf(history).empty();
      });
  EXPECT_LE(alarms, kWideTrials / 50);
}

TEST_P(NoisyHistory, CreepIsReportedAsDrift) {
  unsigned found = count("drifts of 8% found", kTrials, [&] {
    History history = flatHistory();
    for (auto [commit, value] : enumerate(history.series.front().values))
      value *= 1 + 0.08 * double(commit) / kCommits;
    return any_of(standingOf(history), [](const Event &event) {
      return event.kind == Shift::Kind::Drift;
    });
  });
  EXPECT_GE(found, GetParam().leastFound * kTrials);
}

TEST_P(NoisyHistory, ATenfoldGainThatIsLostAgainStands) {
  unsigned found = count("lost gains found", kTrials, [&] {
    History history = flatHistory();
    size_t commit = randomCommit(), length = 3 + random() % 5;
    plantStep(history.series.front(), commit, 0.1);
    plantStep(history.series.front(), commit + length, 10);
    return !standingOf(history).empty();
  });
  EXPECT_EQ(found, kTrials);
}

class QuietHistory : public NoisyHistory {};

TEST_P(QuietHistory, ASteadyRiseOfAnySlopeThatAddsUpTo15PercentIsFound) {
  for (size_t length : {1, 2, 3, 5, 7, 12, 30, 100, 999})
    for (size_t before : {0, 10, 150})
      for (size_t after : {0, 3, 50})
        for (unsigned trial = 0; trial < 5; ++trial) {
          // Shorter rises at an end of the history look like outliers.
          if (length < 5 && (before == 0 || after == 0))
            continue;
          commits = before + 1 + length + after;
          History history = flatHistory();
          for (auto [commit, value] : enumerate(history.series[trial].values))
            value *=
                std::pow(1.15, std::clamp((double(commit) - double(before)) /
                                              double(length),
                                          0.0, 1.0));
          EXPECT_FALSE(standingOf(history).empty())
              << before << " flat, " << length << " rising, " << after
              << " flat";
        }
}

TEST_P(NoisyHistory, AStepThatWasFixedDoesNotStand) {
  unsigned alarms = count("alarms after a fix", kTrials, [&] {
    History history = flatHistory();
    plantStep(history.series.front(), 80, 1.1);
    plantStep(history.series.front(), 120, 1 / 1.1);
    return !standingOf(history).empty();
  });
  EXPECT_LE(alarms, kTrials / 50);
}

constexpr Machine kQuiet{"quiet", kQuietRuns, 0.95};
constexpr auto kNameOf = [](const auto &info) { return info.param.name; };

// A change of 5% is under two deviations of the busy machine's noise, so no
// rate is promised there; the bound only guards what docs/history.md states.
INSTANTIATE_TEST_SUITE_P(
    On, NoisyHistory,
    testing::Values(kQuiet, Machine{"unsteady", kUnsteadyRuns, 0.95},
                    Machine{"busy", kBusyRuns, 0.7}),
    kNameOf);
INSTANTIATE_TEST_SUITE_P(On, QuietHistory, testing::Values(kQuiet), kNameOf);

} // namespace
