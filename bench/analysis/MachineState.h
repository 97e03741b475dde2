// Measures how fast and how steady the machine was during a run. Its speed
// comes from the reference job, fixed work that is timed beside each sample. So
// a regression in the measured code cannot change the result.

#ifndef SLOTBENCH_ANALYSIS_MACHINESTATE_H
#define SLOTBENCH_ANALYSIS_MACHINESTATE_H

#include "bench/results/Results.h"

namespace slotbench {

struct MachineState {
  /// The median time of the reference job.
  double referenceTime = 0;
  /// The standard deviation of log time among the repeats of a typical
  /// measurement, or among the reference job's times if that is larger.
  double scatter = 0;
};

/// The machine's state in each of the runs that were merged into `results`.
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
