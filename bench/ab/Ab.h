// `slotbench ab`: measures two variants (passes or tools) side by side, to find
// regressions in the new one. A cell is one workload at one size.

#ifndef SLOTBENCH_AB_AB_H
#define SLOTBENCH_AB_AB_H

#include "bench/analysis/Verdict.h"
#include "bench/measure/Runner.h"

namespace slotbench {

struct AbOptions {
  std::string baseSpelling, newSpelling;
  PlanOptions plan;
  Thresholds::Set thresholds;
  /// How long to sample. The default grows with the number of cells.
  std::optional<double> budgetSeconds;
  bool failFast = false;
  /// Where to keep the samples; empty for nowhere.
  std::string folder;
  bool overwrite = false;
};

/// Samples both variants until each cell has a clear result or the budget is
/// spent, and judges the new variant. `arguments` are slotbench's command line,
/// which is recorded in the results and reused in the commands for a rerun.
llvm::Expected<Verdict> runAb(const AbOptions &options, Oracle oracle,
                              llvm::ArrayRef<const char *> arguments);

} // namespace slotbench

#endif // SLOTBENCH_AB_AB_H
