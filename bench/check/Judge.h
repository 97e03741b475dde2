// Runs variants (passes or tools) on programs, and has the oracle process check
// that each output behaves like its input.

#ifndef SLOTBENCH_CHECK_JUDGE_H
#define SLOTBENCH_CHECK_JUDGE_H

#include "bench/check/OracleCall.h"

namespace slotbench {

/// One program: a file, or generated IR of one size.
struct TestProgram {
  Workload workload;
  uint64_t size = 0;
};

/// Returns a result for each program, with an answer for each variant. The
/// programs share a process, so it is cheapest to pass many at once.
/// Thread-safe.
llvm::Expected<std::vector<OracleResult>>
judge(llvm::ArrayRef<TestProgram> programs,
      llvm::ArrayRef<VariantSpec> variants, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_JUDGE_H
