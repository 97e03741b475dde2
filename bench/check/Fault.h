// What counts as a failed check, and how one is made small and reproduced.

#ifndef SLOTBENCH_CHECK_FAULT_H
#define SLOTBENCH_CHECK_FAULT_H

#include "bench/check/Judge.h"

namespace slotbench {

/// A failure of one variant (a pass or tool under test) on one program.
struct Fault {
  TestProgram program;
  VariantSpec variant;
  /// How the variant failed: the name of a `Status`, or `kWorseOutput`.
  llvm::StringRef kind;
  std::string message;
  /// For `kWorseOutput`, the variant that did better.
  std::optional<VariantSpec> rival;
};

/// The fault of a correct output that loses to the `--no-worse-than` variant.
inline constexpr llvm::StringLiteral kWorseOutput = "worse-output";

/// Returns the faults in `result`, which has an answer for each of `variants`.
/// If `hasRival`, the last variant is the one of `--no-worse-than`. It is never
/// at fault itself, but where its output is right the others must leave fewer
/// slots, or as many and no more block arguments.
std::vector<Fault> findFaults(const TestProgram &program,
                              const OracleResult &result,
                              llvm::ArrayRef<VariantSpec> variants,
                              bool hasRival);

/// Returns the same kind of fault at the smallest size that has it. Sizes up to
/// 64 are all tried, and larger ones by bisection. A file is not shrunk.
llvm::Expected<Fault> shrink(Fault fault, const Plan &plan);

/// The `slotbench check` command that finds this fault alone.
std::string reproduce(const Fault &fault, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_FAULT_H
