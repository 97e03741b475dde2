// One verdict, in each of its formats.

#ifndef SLOTBENCH_OUTPUT_VERDICTOUTPUT_H
#define SLOTBENCH_OUTPUT_VERDICTOUTPUT_H

#include "bench/analysis/Verdict.h"

namespace slotbench {

struct VerdictFormat {
  llvm::StringLiteral name;
  llvm::StringLiteral fileName;
  void (*print)(llvm::raw_ostream &out, const Verdict &verdict);
};

// Findings are printed in the order that they have.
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

/// Findings that people read together.
struct VerdictSection {
  std::string heading;
  const FindingGroup *group = nullptr;
  std::vector<const Finding *> findings;

  /// The first few distinct commands that reproduce the findings.
  std::vector<std::string> commands() const;
  /// The first finding that names functions, or null.
  const Finding *firstProfiled() const;
};

/// What stayed the same is left out, unless a group explains it or there is
/// little else to show.
std::vector<VerdictSection> sectionsOf(const Verdict &verdict);

/// "regression (2 regressions, 1 inconclusive, 40 same)".
std::string describeVerdict(const Verdict &verdict);
/// "4.20 ms", or "1.02" for an exponent; empty if there is no value.
std::string describeValue(const Finding &finding, std::optional<double> value);
/// "+5.2% [+4.1%, +6.3%]"; empty if no change was measured.
std::string describeChange(const Finding &finding);
/// The finding's detail, with the pass to blame.
std::string describeCause(const Finding &finding);
/// "+1.20 M  mlir::Block::walk".
std::string describeGrowth(const FunctionGrowth &growth);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_VERDICTOUTPUT_H
