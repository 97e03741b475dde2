// Helpers that build samples by hand, and look up findings, for tests.

#ifndef SLOTBENCH_TESTS_UNIT_ANALYSIS_SAMPLES_H
#define SLOTBENCH_TESTS_UNIT_ANALYSIS_SAMPLES_H

#include "bench/analysis/Verdict.h"

#include <gtest/gtest.h>

namespace slotbench {

using Values = std::initializer_list<std::pair<Metric, double>>;

inline Sample makeSample(const CellKey &cell, Values values) {
  Sample sample{.cell = cell,
                .inputHash = "hash",
                .recipe = {.family = cell.workload, .variant = cell.variant}};
  for (auto [metric, value] : values)
    sample.values[metric] = value;
  return sample;
}

inline Sample makeFailure(const CellKey &cell, Status status) {
  Sample sample = makeSample(cell, {});
  sample.status = status;
  return sample;
}

/// The finding about `subject` and `topic`, which must exist.
inline Finding findingOf(const Verdict &verdict, llvm::StringRef subject,
                         llvm::StringRef topic) {
  for (const Finding &finding : verdict.findings)
    if (finding.subject == subject && finding.topic() == topic)
      return finding;
  ADD_FAILURE() << "no finding for " << subject.str() << " " << topic.str();
  return {};
}

} // namespace slotbench

#endif // SLOTBENCH_TESTS_UNIT_ANALYSIS_SAMPLES_H
