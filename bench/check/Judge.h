// Judges variants of any kind on programs of any kind.

#ifndef SLOTBENCH_CHECK_JUDGE_H
#define SLOTBENCH_CHECK_JUDGE_H

#include "bench/check/OracleCall.h"

namespace slotbench {

/// One program: a file, or a family at one size.
struct Subject {
  Workload workload;
  uint64_t size = 0;
};

/// A result for each subject, with an assessment for each variant. The subjects
/// share a process, so many small ones cost least in one call. Thread-safe.
llvm::Expected<std::vector<TrialResult>>
judge(llvm::ArrayRef<Subject> subjects, llvm::ArrayRef<VariantSpec> variants,
      const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_JUDGE_H
