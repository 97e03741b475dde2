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

/// The names of the suites that come with slotbench.
std::vector<std::string> builtInSuiteNames();

/// Reads a built-in suite, or else the file of that name.
llvm::Expected<Suite> readSuite(llvm::StringRef nameOrPath);

/// Checks a suite's or the command line's `metrics`, and orders them.
llvm::Expected<std::vector<std::string>>
orderMetrics(llvm::ArrayRef<std::string> metrics);

/// Parses each variant, and refuses two with one label.
llvm::Expected<std::vector<VariantSpec>>
parseVariants(llvm::ArrayRef<std::string> spellings, llvm::StringRef folder);

/// A workload with its plain name and, for a family, its set-up pipeline.
llvm::Expected<Workload> familyWorkload(llvm::StringRef family);
llvm::Expected<std::vector<Workload>> fileWorkloads(llvm::StringRef path);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SUITE_H
