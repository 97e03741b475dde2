// Command lines that show a regression again.

#ifndef SLOTBENCH_ANALYSIS_REPRODUCE_H
#define SLOTBENCH_ANALYSIS_REPRODUCE_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

#include <functional>

namespace slotbench {

/// Where a command puts results, so that those it is about stay as they are.
constexpr llvm::StringLiteral kScratchFolder = "slotbench-repro";

/// What the command for any finding has.
struct Rerun {
  std::string program;              ///< slotbench, as the user called it.
  std::vector<std::string> options; ///< Of the command that measures.
  Thresholds thresholds;
};

/// Gives the command for a finding, from the cells that must be measured: one,
/// or the sizes of a curve. It is empty if there is none.
using Reproducer =
    std::function<std::string(llvm::ArrayRef<CellPair>, const Finding &)>;

/// Runs `slotbench ab` again.
Reproducer reproduceByAb(Rerun rerun);

/// Measures the cells anew, and compares them with the results at `basePath`.
Reproducer reproduceByCompare(Rerun rerun, std::string basePath);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_REPRODUCE_H
