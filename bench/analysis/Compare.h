// `slotbench compare`: checks a saved benchmark run against a saved base run.

#ifndef SLOTBENCH_ANALYSIS_COMPARE_H
#define SLOTBENCH_ANALYSIS_COMPARE_H

#include "bench/analysis/Verdict.h"

namespace slotbench {

struct CompareOptions {
  /// These override the thresholds that the two runs recorded.
  Thresholds thresholds;
  /// From `--threshold`: these override all others, for every workload.
  Thresholds::Set everywhere;
  /// Whether to ignore measurements of the base that the new run lacks.
  bool partial = false;
  /// These two appear in the commands that reproduce a regression.
  std::string basePath;
  std::string program = "slotbench";
};

/// Fails if nothing at all could be compared.
llvm::Expected<Verdict> compareRuns(const Results &before, const Results &after,
                                    const CompareOptions &options = {});

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_COMPARE_H
