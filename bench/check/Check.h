// Checks that variants (the passes or tools under test) keep the meaning of
// programs. docs/checking.md tells how.

#ifndef SLOTBENCH_CHECK_CHECK_H
#define SLOTBENCH_CHECK_CHECK_H

#include "bench/check/Fault.h"

namespace slotbench {

/// Programs that are reported together, and the variants to try on them.
struct ProgramSet {
  std::string name;
  std::vector<TestProgram> programs;
  std::vector<VariantSpec> variants;
};

/// Returns a program for each size of the workload of `group`.
ProgramSet programsOf(const CellGroup &group);

/// Returns `count` random programs, with consecutive seeds from that of
/// `group`. They take the sizes of `group` in turn. With `mixDialects` some use
/// `memref` slots, and some the test dialect `foreign`, unless a variant is an
/// external tool or from another build, which could not read that dialect.
ProgramSet randomProgramsOf(const CellGroup &group, uint64_t count,
                            bool mixDialects);

/// How often one variant had one kind of fault in a set, and the smallest case.
struct FaultCount {
  Fault smallest;
  uint64_t count = 0;
};

struct SetReport {
  std::string name;
  uint64_t programs = 0;
  /// The number of outputs that passed or failed, as opposed to `unsupported`.
  uint64_t outputsChecked = 0;
  /// Why some program could not be run, if any could not.
  std::string whyNotRun;
  /// Whether some program could be neither run nor interpreted, only verified.
  bool isOnlyVerified = false;
  /// For each variant's label, why that variant could not take some program.
  std::map<std::string, std::string> unsupported;
  std::vector<FaultCount> faults;
};

/// Checks every set on all cores, and shrinks each fault to its smallest size.
/// Leaving more slots or block arguments than `rival` is a fault too.
llvm::Expected<std::vector<SetReport>>
check(llvm::ArrayRef<ProgramSet> sets, const std::optional<VariantSpec> &rival,
      const Plan &plan);

/// The quick check that `run` and `ab` make before they measure a built-in
/// generator's IR. Returns how `variant` changes the result of a small program
/// of `workload`, if it does. Other workloads are not checked, and crashes and
/// invalid IR are left for the measurement to report. Thread-safe.
llvm::Expected<std::optional<std::string>>
findWrongResult(const Workload &workload, const VariantSpec &variant,
                const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_CHECK_H
