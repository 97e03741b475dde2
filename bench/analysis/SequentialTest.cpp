// The two stages of the sequential test.

#include "bench/analysis/SequentialTest.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr double kScreeningTail = 0.05;
static constexpr size_t kFewestToSuspect = 3;
static constexpr size_t kFewestForSame = 4;
/// The counts of fresh values at which a suspicion is tested. Most stand just
/// under a multiple of five, where trimming costs least.
static constexpr size_t kLooks[] = {3,  4,  7,  9,   14,  19,
                                    29, 44, 69, 104, 159, 239};

void SequentialTest::add(double value) {
  values.push_back(value);
  size_t count = stageValues().size();
  if (count < kFewestToSuspect)
    return;
  Estimate estimate = trimmedMean(stageValues());
  Interval loose = estimate.interval(kScreeningTail);
  if (count >= kFewestForSame && loose.low >= -threshold &&
      loose.high <= threshold) {
    decision = Judgement::Same;
  } else if (!suspicion) {
    suspicion = judgeChange(loose, threshold);
    if (suspicion)
      stageStart = values.size();
  } else if (is_contained(kLooks, count)) {
    Interval strict = estimate.interval(falseAlarmRate / std::size(kLooks));
    if (judgeChange(strict, threshold) == suspicion)
      decision = suspicion;
  }
}

bool SequentialTest::isOver() const {
  return decision || stageValues().size() >= *std::rbegin(kLooks);
}

bool SequentialTest::isStarved() const {
  return !isOver() && stageValues().size() < kFewestForSame;
}

Ruling SequentialTest::ruling() const {
  if (values.size() < 2)
    return {Judgement::Inconclusive, std::nullopt,
            "too few samples could be timed; use a larger size"};
  Interval sum = trimmedMean(values).interval(kScreeningTail);
  if (decision)
    return {*decision, sum};
  return {Judgement::Inconclusive, sum,
          formatv("{0} after {1} pairs; raise --budget, or use --metric "
                  "instructions",
                  suspicion ? "not confirmed" : "too noisy", values.size())};
}
