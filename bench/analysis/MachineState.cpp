// Estimates the machine's speed during a run, from the times of a fixed
// reference job, and its noise, from the scatter of repeated measurements.

#include "bench/analysis/MachineState.h"
#include "bench/analysis/Statistics.h"
#include "bench/support/Median.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// The deviation of log time that is assumed if no measurement was repeated.
static constexpr double kUsualScatter = 0.03;

namespace {

struct Readings {
  std::vector<double> logReferences;
  std::map<CellKey, SmallVector<double>> logTimes;

  MachineState summarize() const {
    std::vector<double> ofCells;
    for (ArrayRef<double> logs : make_second_range(logTimes))
      if (logs.size() > 1)
        ofCells.push_back(standardDeviation(logs));
    double scatter = ofCells.empty() ? kUsualScatter : median(ofCells);
    scatter = std::max(scatter, robustDeviation(logReferences));
    return {std::exp(median(logReferences)), scatter};
  }
};

} // namespace

MachineStates::MachineStates(const Results &results)
    : byPart(std::max<size_t>(results.context.parts.size(), 1)) {
  std::vector<Readings> parts(byPart.size());
  for (const Sample &sample : results.samples) {
    double reference = sample.values[Metric::ReferenceTime].value_or(0);
    double time = sample.values[Metric::Time].value_or(0);
    if (reference <= 0 || time <= 0)
      continue;
    Readings &part = parts[sample.part.value_or(0)];
    part.logReferences.push_back(std::log(reference));
    part.logTimes[sample.cell].push_back(std::log(time));
  }
  for (auto [state, part] : zip_equal(byPart, parts))
    if (!part.logReferences.empty())
      state = part.summarize();
}
