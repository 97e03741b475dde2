// Checks that variants keep the meaning of programs. docs/checking.md tells
// how.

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

/// The programs of a group: one for each size.
ProgramSet programsOf(const Group &group);

/// `count` random programs, whose seeds rise from that of `group`. They take
/// the sizes of `group` in turn. If `mixDialects` is set they take both slot
/// dialects, and the foreign one too if this build's oracle runs every variant.
ProgramSet randomProgramsOf(const Group &group, uint64_t count,
                            bool mixDialects);

/// The faults of one kind that one variant had in a set.
struct FaultCount {
  Fault smallest;
  uint64_t count = 0;
};

struct SetReport {
  std::string name;
  uint64_t programs = 0;
  /// Outputs that were right or at fault, and not merely `unsupported`.
  uint64_t outputsJudged = 0;
  /// Why some program could not be run, if any could not.
  std::string whyNotRun;
  /// Whether, for some program, not even a function could be interpreted.
  bool isOnlyVerified = false;
  /// Why a variant, by its label, could not take some program.
  std::map<std::string, std::string> unsupported;
  std::vector<FaultCount> faults;
};

/// Judges every set on all cores, and shrinks the faults. See `findFaults`
/// for what is asked of the variants if there is a `rival`.
llvm::Expected<std::vector<SetReport>>
check(llvm::ArrayRef<ProgramSet> sets, const std::optional<VariantSpec> &rival,
      const Plan &plan);

/// For the commands that measure: says how `variant` changes the result of a
/// small program of the family, if it does. It never runs a user's file, and
/// leaves other faults to show in the cells themselves. Thread-safe.
llvm::Expected<std::optional<std::string>>
findWrongResult(const Workload &workload, const VariantSpec &variant,
                const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_CHECK_H
