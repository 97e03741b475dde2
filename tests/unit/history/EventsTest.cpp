// Steps, drift, outliers, groups and acceptances, on small exact examples.

#include "tests/unit/history/Histories.h"

#include <gtest/gtest.h>

#include <random>

using namespace llvm;
using namespace slotbench;
using namespace slotbench::histories;

namespace {

using Words = std::vector<std::string>;

/// Such as "standing step c3", or "undone drift c1-c8".
Words describe(ArrayRef<Event> events) {
  const char *states[] = {"standing", "accepted", "undone", "improvement"};
  Words words;
  for (const Event &event : events)
    words.push_back(
        states[static_cast<size_t>(event.state)] +
        (event.kind == Shift::Kind::Step
             ? " step " + event.firstBad->commit
             : " drift " + event.lastGood->commit + "-" + event.end->commit));
  return words;
}

Words describe(Metric metric, std::vector<double> values) {
  History history = makeHistory(values.size());
  addSeries(history, metric, std::move(values));
  return describe(eventsOf(history));
}

Words instructions(std::vector<double> values) {
  return describe(Metric::Instructions, std::move(values));
}

/// Times that wobble by 0.4% about 100.
std::vector<double> steadyTimes(size_t count) {
  std::vector<double> times(count);
  for (auto [index, time] : enumerate(times))
    time = 100 + 0.4 * std::sin(double(index * index));
  return times;
}

TEST(ExactSeries, EveryStepOfOnePercentIsFoundAtItsCommit) {
  std::mt19937 random(1);
  for (size_t commit = 1; commit < 200; ++commit) {
    History history = makeHistory(200);
    // Ordinary commits move a count a little, too.
    std::vector<double> counts(200);
    for (double &count : counts)
      count = 1e8 + double(random() % 200'000);
    plantStep(addSeries(history, Metric::Instructions, counts), commit, 1.01);
    EXPECT_EQ(describe(eventsOf(history)),
              Words{"standing step c" + utostr(commit)});
  }
}

TEST(ExactSeries, ALoneOutlierIsIgnored) {
  EXPECT_EQ(instructions({100, 100, 150, 100, 100, 60, 100}), Words{});
}

TEST(ExactSeries, ARegressionStandsUntilItIsWhollyUndone) {
  EXPECT_EQ(instructions({100, 110, 110, 104, 104}),
            (Words{"standing step c1", "improvement step c3"}));
  EXPECT_EQ(
      instructions({100, 110, 110, 100, 100, 105}),
      (Words{"undone step c1", "improvement step c3", "standing step c5"}));
}

TEST(ExactSeries, SmallChangesAddUpToDrift) {
  EXPECT_EQ(instructions({1000, 1000, 1002, 1004, 1006, 1008, 1008}),
            Words{"standing drift c1-c5"});
  EXPECT_EQ(instructions({1000, 1002, 1004, 1004}), Words{});
}

TEST(ExactSeries, AGainDoesNotHideLaterCreep) {
  EXPECT_EQ(instructions({1000, 996, 992, 988, 988, 991, 994, 997}),
            (Words{"improvement drift c0-c3", "standing drift c4-c7"}));
}

TEST(ExactSeries, OneSlotMoreThanNoneIsARegression) {
  EXPECT_EQ(describe(Metric::SlotsLeft, {0, 0, 1}), Words{"standing step c2"});
}

TEST(ExactSeries, ATimeoutCountsOnlyIfItLasts) {
  for (const auto &[values, expected] :
       {std::pair<std::vector<double>, Words>{{0, 0, 1, 1, 0, 1, 1}, {}},
        {{0, 0, 1, 1, 1}, {"standing step c2"}}}) {
    History history = makeHistory(values.size());
    Series &series = addSeries(history, {}, values);
    series.kind = Series::Kind::Limit;
    EXPECT_EQ(describe(eventsOf(history)), expected);
  }
}

TEST(NoisySeries, AStepNeedsThreeRunsAtItsNewLevel) {
  for (size_t slow = 1; slow <= 3; ++slow) {
    History history = makeHistory(30);
    plantStep(addSeries(history, Metric::Time, steadyTimes(30)), 30 - slow,
              1.3);
    EXPECT_EQ(describe(eventsOf(history)),
              slow < 3 ? Words{} : Words{"standing step c27"});
  }
}

TEST(NoisySeries, ShortAndNoiselessSeriesAreJudgedToo) {
  EXPECT_EQ(describe(Metric::Time, {5}), Words{});
  EXPECT_EQ(describe(Metric::Time, {5, 5, 5, 5, 5, 5, 5}), Words{});
  EXPECT_EQ(describe(Metric::Time, {5, 5, 5, 6, 6, 6}),
            Words{"standing step c3"});
}

TEST(NoisySeries, TheEndOfAFastSpellIsNoRegression) {
  for (size_t length : {5, 30}) {
    History history = makeHistory(100);
    Series &series = addSeries(history, Metric::Time, steadyTimes(100));
    plantStep(series, 40, 0.9);
    plantStep(series, 40 + length, 1 / 0.9);
    EXPECT_EQ(describe(standingOf(history)),
              length == 5 ? Words{} : Words{"standing step c70"});
  }
}

TEST(NoisySeries, AClearStepBelowTheThresholdIsNoEvent) {
  History history = makeHistory(100);
  plantStep(addSeries(history, Metric::Time, steadyTimes(100)), 50, 1.015);
  EXPECT_EQ(describe(eventsOf(history)), Words{});
}

TEST(Groups, CellsThatMovedTogetherAreOneEvent) {
  History history = makeHistory(40);
  plantStep(addSeries(history, Metric::Time, steadyTimes(40)), 20, 1.1);
  plantStep(addSeries(history, Metric::Instructions, std::vector(40, 1e6)), 20,
            1.1);
  plantStep(addSeries(history, Metric::Time, steadyTimes(40)), 30, 1.1);
  std::vector<Event> events = eventsOf(history);
  ASSERT_EQ(describe(events),
            (Words{"standing step c20", "standing step c30"}));
  EXPECT_EQ(events[0].members.size(), 2u);
  EXPECT_EQ(events[0].lastGood->commit, "c19");
}

/// Accepts every regression in `before`, then finds the events of `after`.
Words afterAccepting(std::vector<double> before, std::vector<double> after) {
  History earlier = makeHistory(before.size());
  addSeries(earlier, Metric::Instructions, std::move(before));
  History later = makeHistory(after.size());
  addSeries(later, Metric::Instructions, std::move(after));
  for (const Event &event : standingOf(earlier))
    later.acceptances.push_back(acceptanceOf(event, earlier, ""));
  return describe(eventsOf(later));
}

TEST(Acceptance, CoversItsStepAndNoLaterOne) {
  EXPECT_EQ(afterAccepting({100, 110, 110}, {100, 110, 110, 112}),
            (Words{"accepted step c1", "standing step c3"}));
  EXPECT_EQ(
      afterAccepting({100, 110, 110}, {100, 110, 110, 100, 100, 110}).back(),
      "standing step c5");
}

TEST(Acceptance, HoldsWhenMoreRunsMoveTheStep) {
  EXPECT_EQ(afterAccepting({100, 110, 110, 110}, {100, 100, 110, 110, 110}),
            Words{"accepted step c2"});
}

TEST(Acceptance, EndsWhenDriftGoesOn) {
  std::vector<double> creep = {1000, 1003, 1006, 1009, 1012, 1015};
  EXPECT_EQ(afterAccepting({1000, 1003, 1006}, {1000, 1003, 1006, 1009}),
            Words{"accepted drift c0-c3"});
  EXPECT_EQ(afterAccepting({1000, 1003, 1006}, creep),
            Words{"standing drift c0-c5"});
}

} // namespace
