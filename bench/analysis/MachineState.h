// How fast and how steady the machine was during a run. Nothing here depends on
// how long the cells took, so a regression cannot change it.

#ifndef SLOTBENCH_ANALYSIS_MACHINESTATE_H
#define SLOTBENCH_ANALYSIS_MACHINESTATE_H

#include "bench/results/Results.h"

namespace slotbench {

struct MachineState {
  /// The median time of the reference job.
  double referenceTime = 0;
  /// The mean share of a sample's wall time spent waiting for a processor.
  double waiting = 0;
  /// The deviation of the logarithm of a time: among the samples of a typical
  /// cell, or among those of the reference job if that is more.
  double scatter = 0;
};

/// The state during each run that `results` holds: one, or one for each part.
class MachineStates {
public:
  explicit MachineStates(const Results &results);
  /// Nothing if the sample's run has no reference times.
  std::optional<MachineState> during(const Sample &sample) const {
    return byPart[sample.part.value_or(0)];
  }

private:
  std::vector<std::optional<MachineState>> byPart;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_MACHINESTATE_H
