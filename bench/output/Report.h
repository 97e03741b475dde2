// The plots and the HTML report of a run. All numbers are computed in C++, and
// the Python package in scripts/slotbench_draw only draws them.

#ifndef SLOTBENCH_OUTPUT_REPORT_H
#define SLOTBENCH_OUTPUT_REPORT_H

#include "bench/analysis/Reproduce.h"
#include "bench/history/History.h"

namespace slotbench {

struct Comparison {
  /// The path of the earlier run to compare with, and its commit if known.
  std::string baselineName;
  Verdict verdict;
};

/// What a report may show beside the run itself.
struct ReportExtras {
  std::optional<Comparison> comparison;
  std::optional<History> history;
  CommandFolder folder; ///< The folder in which the printed commands work.
};

std::string reportPathIn(llvm::StringRef folder);

/// Writes `folder`/report.html, and each plot as PNG and SVG in `folder`/plots.
llvm::Error writeReport(const Results &results, llvm::StringRef folder,
                        const ReportExtras &extras = {});

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_REPORT_H
