// Reads what `--mlir-timing` prints. The text form is the one that every
// release has.

#ifndef SLOTBENCH_MEASURE_TIMINGREPORT_H
#define SLOTBENCH_MEASURE_TIMINGREPORT_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace slotbench {

struct TimedPass {
  std::string name; ///< Of its class, such as "CSE".
  /// The ops below the module that the pass is nested in, outermost first.
  std::vector<std::string> anchors;
  double seconds = 0;
};

struct TimingReport {
  /// The number of passes and pipelines at the top level of the report. It is
  /// zero if the tool stopped at parsing, or was given no pass.
  unsigned passes = 0;
  /// The wall time of all passes and analyses. Positive unless `passes` is 0.
  double passSeconds = 0;
  /// The passes, at any depth of nested pipelines.
  std::vector<TimedPass> byPass;
  /// What the tool wrote before the report, such as its diagnostics.
  llvm::StringRef preamble;
};

/// Reads the last report in a tool's standard error, if there is a whole one.
std::optional<TimingReport> parseTimingReport(llvm::StringRef errors);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TIMINGREPORT_H
