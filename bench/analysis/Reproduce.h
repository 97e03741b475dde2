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

/// The folder in which printed commands work: the one that a run was started
/// in, since its inputs may be named from there. If that is not known, or is
/// not on this machine, it is the current folder.
struct CommandFolder {
  std::string path;
  std::string program; ///< slotbench, as it is called from there.

  CommandFolder() = default;
  /// `calledAs` is how the user called slotbench from the current folder.
  CommandFolder(const Context &run, llvm::StringRef calledAs);

  /// A path from the current folder, as a command in this one must spell it.
  std::string spell(llvm::StringRef typed) const;
};

/// Cells of one workload and variant, and the metric to measure in them.
struct CellsToMeasure {
  Recipe recipe;
  std::string workload;
  std::vector<uint64_t> sizes;
  Metric metric = Metric::Time;
};

/// Measures `cells` into `folder`, and replaces what is there.
std::string runCommand(const Rerun &rerun, const CellsToMeasure &cells,
                       llvm::StringRef folder);
/// Measures `cells`, and compares them with the results at `basePath`.
std::string runAndCompareCommand(const Rerun &rerun,
                                 const CellsToMeasure &cells,
                                 llvm::StringRef basePath);

/// The command of a run, changed to leave its results alone. Nothing if no
/// command was recorded.
std::optional<NextStep> repeatRun(const Context &run);

/// Runs `slotbench ab` again.
Reproducer reproduceByAb(Rerun rerun);

/// Measures the cells anew, and compares them with the results at `basePath`.
Reproducer reproduceByCompare(Rerun rerun, std::string basePath);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_REPRODUCE_H
