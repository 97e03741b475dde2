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
using RecordedRun = std::array<int, kCells>;

#include "tests/unit/history/RecordedNoise.inc"

struct Machine {
  const char *name;
  ArrayRef<RecordedRun> runs;
  /// The least share of planted changes that must be found.
  double leastFound;
  unsigned mostWideAlarms;
};

class NoisyHistory : public testing::TestWithParam<Machine> {
protected:
  /// Draws whole runs, a few in a row, so that noise which cells share or which
  /// lasts stays as it was recorded.
  History flatHistory(size_t cells = kCells) {
    History history = makeHistory(kCommits);
    ArrayRef<RecordedRun> recorded = GetParam().runs;
    while (history.series.size() < cells) {
      std::array<std::vector<double>, kCells> values;
      for (size_t commit = 0, source = 0; commit < kCommits; ++commit) {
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
  unsigned alarms = count("alarms in flat histories of 300 cells", 50, [&] {
    History history = flatHistory(300);
    return !standingOf(history).empty();
  });
  EXPECT_LE(alarms, GetParam().mostWideAlarms);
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

TEST_P(NoisyHistory, AStepThatWasFixedDoesNotStand) {
  unsigned alarms = count("alarms after a fix", kTrials, [&] {
    History history = flatHistory();
    plantStep(history.series.front(), 80, 1.1);
    plantStep(history.series.front(), 120, 1 / 1.1);
    return !standingOf(history).empty();
  });
  EXPECT_LE(alarms, kTrials / 50);
}

// The aim is 95% found and 1 alarm in 50. A looser bound holds the rate that
// docs/history.md gives for that noise, so that it gets no worse.
INSTANTIATE_TEST_SUITE_P(On, NoisyHistory,
                         testing::Values(Machine{"quiet", kQuietRuns, 0.95, 1},
                                         Machine{"unsteady", kUnsteadyRuns,
                                                 0.95, 6},
                                         Machine{"busy", kBusyRuns, 0.7, 1}),
                         [](const auto &info) { return info.param.name; });

} // namespace
