// Command lines that show a regression again.

#ifndef SLOTBENCH_ANALYSIS_REPRODUCE_H
#define SLOTBENCH_ANALYSIS_REPRODUCE_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

#include <functional>

namespace slotbench {

/// Gives the command for a finding, from the cells that must be measured: one,
/// or the sizes of a curve. It is empty if there is none.
using Reproducer =
    std::function<std::string(llvm::ArrayRef<CellPair>, const Finding &)>;

// `program` is slotbench as the user called it, and `context` has the arguments
// that any cell needs. All three must outlive the result.

/// Runs `slotbench ab` again.
Reproducer reproduceByAb(const std::string &program, const Context &context);

/// Measures the cells anew, and compares them with the results at `basePath`.
Reproducer reproduceByCompare(const std::string &program,
                              const Context &context,
                              const std::string &basePath);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_REPRODUCE_H
