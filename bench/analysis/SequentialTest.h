// Decides from a stream of paired log ratios, with as few as it can.
//
// Screening looks after every value, at a 90% interval. It may conclude "same",
// but it only ever suspects a change. A suspicion is then tested on fresh
// values alone, at fixed counts that share the allowed chance of a false alarm.
// So however often screening looked, that chance holds.

#ifndef SLOTBENCH_ANALYSIS_SEQUENTIALTEST_H
#define SLOTBENCH_ANALYSIS_SEQUENTIALTEST_H

#include "bench/analysis/Contrasts.h"

namespace slotbench {

class SequentialTest {
public:
  /// With no true change, a suspicion is confirmed with a probability of at
  /// most `falseAlarmRate`.
  SequentialTest(double threshold, double falseAlarmRate)
      : threshold(threshold), falseAlarmRate(falseAlarmRate) {}

  void add(double value);

  /// No more values would be used.
  bool isOver() const;
  /// The current stage has too few values for even a gross change to show.
  bool isStarved() const;

  /// Inconclusive, with what would help, unless it has decided.
  Ruling ruling() const;

private:
  llvm::ArrayRef<double> stageValues() const {
    return llvm::ArrayRef(values).drop_front(stageStart);
  }

  double threshold;
  double falseAlarmRate;
  std::vector<double> values;
  size_t stageStart = 0;
  std::optional<Judgement> suspicion;
  std::optional<Judgement> decision;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_SEQUENTIALTEST_H
