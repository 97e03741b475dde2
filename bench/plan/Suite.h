// Reads suite files, which list workloads (sources of IR), sizes, variants
// (passes or tools to measure) and settings.

#ifndef SLOTBENCH_PLAN_SUITE_H
#define SLOTBENCH_PLAN_SUITE_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// One workload of a suite, before the command line is applied. Its name need
/// not be unique yet, and its sizes and variants may still be empty.
struct SuiteEntry {
  CellGroup group;
  Thresholds::Set thresholds;
};

struct Suite {
  /// An entry for each workload, with lists of values and folders expanded.
  std::vector<SuiteEntry> entries;
  /// The suite's default variants, for workloads that the command line adds.
  std::vector<VariantSpec> variants;
  /// The suite's metrics, limits, plugins and thresholds. `groups` is empty.
  Plan settings;
};

std::vector<std::string> builtInSuiteNames();
std::string builtInSuitePath(llvm::StringRef name);

/// Reads a built-in suite, or else the file of that name.
llvm::Expected<Suite> readSuite(llvm::StringRef nameOrPath);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SUITE_H
