// Measures how fast and how steady the machine was during a run. Nothing here
// depends on how long the cells took, so a regression cannot change it.

#ifndef SLOTBENCH_ANALYSIS_MACHINESTATE_H
#define SLOTBENCH_ANALYSIS_MACHINESTATE_H

#include "bench/results/Results.h"

namespace slotbench {

struct MachineState {
  /// The median time of the reference job.
  double referenceTime = 0;
  /// The standard deviation of log time among a typical cell's samples, or
  /// among the reference job's if that is larger.
  double scatter = 0;
};

/// The machine's state in each run of `results`. Merged results hold several
/// runs.
class MachineStates {
public:
  explicit MachineStates(const Results &results);
  /// Returns nothing if the sample's run has no reference times.
  std::optional<MachineState> during(const Sample &sample) const {
    return byPart[sample.part.value_or(0)];
  }

private:
  std::vector<std::optional<MachineState>> byPart;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_MACHINESTATE_H
