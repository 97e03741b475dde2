// Seeded results of a made-up run, for property tests of the ranking.

#ifndef SLOTBENCH_TESTS_UNIT_ANALYSIS_RANDOMRESULTS_H
#define SLOTBENCH_TESTS_UNIT_ANALYSIS_RANDOMRESULTS_H

#include "tests/unit/analysis/Samples.h"

#include <cmath>
#include <random>

namespace slotbench {

/// How often a cell is left out, times out, or skips most of its work.
struct Mishaps {
  double notRun = 0;
  double timeout = 0;
  double skippedWork = 0;
};

/// Up to six variants on up to four workloads, at two sizes. The variants'
/// costs overlap, so that some win every cell and others only some.
inline Results randomResults(std::mt19937 &random, Mishaps mishaps) {
  auto uniform = [&] { return std::uniform_real_distribution<>()(random); };
  std::vector<std::string> variants = {"upstream", "a", "b", "c", "d", "e"};
  variants.resize(2 + random() % 5);
  size_t workloads = 1 + random() % 4;
  Results results;
  for (const std::string &variant : variants) {
    double level = 3 * uniform();
    for (size_t workload = 0; workload < workloads; ++workload)
      for (uint64_t size : {1000, 4000}) {
        CellKey cell{"w" + std::to_string(workload), variant, size};
        double time = double(size) * std::exp(level + 2 * uniform());
        double left = uniform() < mishaps.skippedWork ? 0.7 * double(size) : 20;
        if (uniform() < mishaps.notRun)
          continue;
        results.samples.push_back(
            uniform() < mishaps.timeout
                ? makeFailure(cell, Status::Timeout)
                : makeSample(
                      cell, {{Metric::Time, time}, {Metric::SlotsLeft, left}}));
      }
  }
  return results;
}

} // namespace slotbench

#endif // SLOTBENCH_TESTS_UNIT_ANALYSIS_RANDOMRESULTS_H
