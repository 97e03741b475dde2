// Many findings in a few words.

#ifndef SLOTBENCH_OUTPUT_FINDINGSUMMARY_H
#define SLOTBENCH_OUTPUT_FINDINGSUMMARY_H

#include "bench/analysis/Verdict.h"

namespace slotbench {

/// The findings that share a variant and a topic.
struct FindingSummary {
  std::string what;  ///< "fused: time +38% to +41%".
  std::string where; ///< "in 13 cells, on loops and diamonds".

  std::string line() const { return where.empty() ? what : what + " " + where; }
};

/// In the order of each summary's first finding.
std::vector<FindingSummary>
summarizeFindings(llvm::ArrayRef<const Finding *> findings);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_FINDINGSUMMARY_H
