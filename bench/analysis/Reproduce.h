// Builds command lines that show a regression again, by measuring only the
// affected cells. A cell is one workload at one size under one variant.

#ifndef SLOTBENCH_ANALYSIS_REPRODUCE_H
#define SLOTBENCH_ANALYSIS_REPRODUCE_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

/// Printed commands write to this folder, so that they overwrite no results.
constexpr llvm::StringLiteral kScratchFolder = "slotbench-repro";

/// What the commands for all regressions of one comparison have in common.
struct Rerun {
  std::string program;              ///< slotbench, as the user called it.
  std::vector<std::string> options; ///< Further options for `run` or `ab`.
  Thresholds thresholds;
  /// The saved results to compare with. Without them, the command runs `ab`.
  std::optional<std::string> basePath;
};

/// The folder in which printed commands work: the one that a run was started
/// in, since its inputs may be named from there. If that is not known, or is
/// not on this machine, it is the current folder.
struct CommandFolder {
  std::string path;
  std::string program; ///< slotbench, as it is called from there.

  CommandFolder() = default;
  /// `calledAs` is how the user called slotbench from the current folder.
  CommandFolder(const Context &run, llvm::StringRef calledAs);

  /// Returns `typed`, a path from the current folder, in a form that works in
  /// `path`.
  std::string spell(llvm::StringRef typed) const;
};

struct CellsToMeasure {
  Recipe recipe;
  std::string workload;
  std::vector<uint64_t> sizes;
  Metric metric = Metric::Time;
};

/// Returns a command that measures `cells` into `folder`, and overwrites it.
std::string runCommand(const Rerun &rerun, const CellsToMeasure &cells,
                       llvm::StringRef folder);
/// Returns a command that measures `cells`, and compares them with `basePath`.
std::string runAndCompareCommand(const Rerun &rerun,
                                 const CellsToMeasure &cells,
                                 llvm::StringRef basePath);

/// Returns the command that made `run`, changed to write to `kScratchFolder`,
/// or nothing if none was recorded.
std::optional<NextStep> repeatRun(const Context &run);

/// Returns the command that shows a regression in `metric` again, or "" if the
/// results do not say how they were measured. `pairs` is one cell, or several
/// that differ only in size.
std::string reproduceCommand(const Rerun &rerun, llvm::ArrayRef<CellPair> pairs,
                             Metric metric);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_REPRODUCE_H
