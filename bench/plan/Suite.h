// Suite files, and the entries that they and the command line are made of.

#ifndef SLOTBENCH_PLAN_SUITE_H
#define SLOTBENCH_PLAN_SUITE_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// A group whose workload has its plain name, and whose sizes and variants may
/// still be empty.
struct SuiteEntry {
  Group group;
  Thresholds::Set thresholds;
};

struct Suite {
  /// With every sweep and folder expanded.
  std::vector<SuiteEntry> entries;
  /// For workloads that the command line adds.
  std::vector<VariantSpec> variants;
  /// All but the groups.
  Plan settings;
};

/// The suites that come with slotbench.
std::vector<std::string> builtInSuiteNames();
std::string builtInSuitePath(llvm::StringRef name);

/// Reads a built-in suite, or else the file of that name.
llvm::Expected<Suite> readSuite(llvm::StringRef nameOrPath);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SUITE_H
