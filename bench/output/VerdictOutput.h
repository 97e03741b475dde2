// Prints a verdict, the result of a regression check, in each of its formats. A
// verdict lists findings, each on one metric of one benchmark. Findings with a
// common cause form a group.

#ifndef SLOTBENCH_OUTPUT_VERDICTOUTPUT_H
#define SLOTBENCH_OUTPUT_VERDICTOUTPUT_H

#include "bench/analysis/Verdict.h"

namespace slotbench {

struct VerdictFormat {
  llvm::StringLiteral name;
  llvm::StringLiteral fileName;
  void (*print)(llvm::raw_ostream &out, const Verdict &verdict);
};

// These functions print the findings in the verdict's order, without sorting.
void printVerdictText(llvm::raw_ostream &out, const Verdict &verdict);
void printVerdictMarkdown(llvm::raw_ostream &out, const Verdict &verdict);
void printVerdictJson(llvm::raw_ostream &out, const Verdict &verdict);
void printVerdictJUnit(llvm::raw_ostream &out, const Verdict &verdict);

inline constexpr VerdictFormat kVerdictFormats[] = {
    {"text", "verdict.txt", printVerdictText},
    {"markdown", "verdict.md", printVerdictMarkdown},
    {"json", "verdict.json", printVerdictJson},
    {"junit", "verdict.xml", printVerdictJUnit},
};

/// The findings of one kind and group, which are shown under one heading.
struct VerdictSection {
  std::string heading;
  const FindingGroup *group = nullptr;
  std::vector<const Finding *> findings;

  /// Returns the first `most` findings that have distinct commands.
  std::vector<const Finding *> withCommands(size_t most) const;
  /// The first finding that lists compiler functions whose cost grew, or null.
  const Finding *firstProfiled() const;
};

/// Returns the sections to show. "Same" findings are left out, unless they
/// belong to a group, or the whole verdict is "same" and they are few.
std::vector<VerdictSection> sectionsOf(const Verdict &verdict);

/// Sums up the findings on one metric of one measured pass or tool.
struct FindingSummary {
  std::string what;  ///< "fused: time +38% to +41%".
  std::string where; ///< "in 13 cells, on loops and diamonds".

  std::string line() const { return what + " " + where; }
};

/// Returns the summaries in the order of their first findings.
std::vector<FindingSummary>
summarizeFindings(llvm::ArrayRef<const Finding *> findings);

/// "regression (2 regressions, 1 inconclusive, 40 same)".
std::string describeVerdict(const Verdict &verdict);
/// "4.20 ms", or "1.02" for an exponent; empty if there is no value.
std::string describeValue(const Finding &finding, std::optional<double> value);
/// "+5.2% [+4.1%, +6.3%]"; empty if no change was measured.
std::string describeChange(const Finding &finding);
/// The subject, metric, two values and change of `finding`, as a table row.
std::vector<std::string> tableRowOf(const Finding &finding);
/// The finding's detail, with the pass to blame.
std::string describeCause(const Finding &finding);
/// "+1.20 M  mlir::Block::walk".
std::string describeGrowth(const FunctionGrowth &growth);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_VERDICTOUTPUT_H
