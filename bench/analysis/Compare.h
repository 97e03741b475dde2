// The gate for two stored runs.

#ifndef SLOTBENCH_ANALYSIS_COMPARE_H
#define SLOTBENCH_ANALYSIS_COMPARE_H

#include "bench/analysis/Verdict.h"

namespace slotbench {

struct CompareOptions {
  /// These override the thresholds that the two runs recorded.
  Thresholds thresholds;
  /// And these override all, for every workload.
  Thresholds::Set everywhere;
  /// The new run was meant to cover only some of the base's cells and metrics.
  bool partial = false;
  /// For commands that reproduce a regression.
  std::string basePath;
  std::string program = "slotbench";
};

/// Fails if nothing at all could be compared.
llvm::Expected<Verdict> compareRuns(const Results &before, const Results &after,
                                    const CompareOptions &options = {});

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_COMPARE_H
