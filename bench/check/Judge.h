// Judges variants of any kind on programs of any kind.

#ifndef SLOTBENCH_CHECK_JUDGE_H
#define SLOTBENCH_CHECK_JUDGE_H

#include "bench/check/OracleCall.h"

namespace slotbench {

/// One program: a file, or a family at one size.
struct TestProgram {
  Workload workload;
  uint64_t size = 0;
};

/// A result for each program, with an answer for each variant. The programs
/// share a process, so many small ones cost least in one call. Thread-safe.
llvm::Expected<std::vector<OracleResult>>
judge(llvm::ArrayRef<TestProgram> programs,
      llvm::ArrayRef<VariantSpec> variants, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_JUDGE_H
