// The conclusion of a regression check, from which every output format is
// printed. A verdict is a list of findings, each on one metric of one cell (a
// workload, size and variant) or curve (such cells over all sizes).

#ifndef SLOTBENCH_ANALYSIS_VERDICT_H
#define SLOTBENCH_ANALYSIS_VERDICT_H

#include "bench/analysis/Statistics.h"
#include "bench/results/Results.h"

namespace slotbench {

/// What a finding says, from worst to best.
enum class FindingKind : uint8_t {
  Regression,
  Inconclusive,
  NotCompared,
  Improvement,
  Same,
};

inline constexpr FindingKind kFindingKinds[] = {
    FindingKind::Regression, FindingKind::Inconclusive,
    FindingKind::NotCompared, FindingKind::Improvement, FindingKind::Same};

llvm::StringRef nameOf(FindingKind kind);

enum class Aspect : uint8_t {
  Status,   ///< Whether the cell ran at all.
  Exponent, ///< How a metric grows with size.
  Value,    ///< A metric in one cell.
};

struct FunctionGrowth {
  std::string name;
  uint64_t before = 0;
  uint64_t after = 0;
  /// Set by `slotbench scale`: the exponent of the function's cost, and the
  /// calls that lead from the pass to the function.
  std::optional<double> exponent;
  std::vector<std::string> callPath;
};

struct Finding {
  FindingKind kind = FindingKind::Same;
  std::string subject; ///< The name of a cell or of a curve.
  Aspect aspect = Aspect::Value;
  Metric metric = Metric::Time; ///< Unused if `aspect` is `Status`.
  std::optional<double> before;
  std::optional<double> after;
  /// For a value, this is a fraction: 0.05 is 5% more. For an exponent, it is a
  /// difference. The interval of an exact metric has no width.
  std::optional<Interval> change;
  std::optional<double> threshold; ///< In the same unit as `change`.
  std::string detail;              ///< The cause, or what would help.
  std::string command;             ///< A shell command that reproduces it.
  std::vector<FunctionGrowth> functions;
  std::string pass; ///< The command-line name of the pass to blame.
  /// Set by `slotbench scale`: "linear", "n log n", "power" or "exponential",
  /// and the size at which the steepest term becomes most of the cost.
  std::string growth;
  std::optional<double> takesOverAt;
  /// An index into `Verdict::groups`.
  std::optional<size_t> group;
  /// The cell's size is 0 for a curve. The key is empty for the whole suite.
  CellKey cell;

  /// "time", "time exponent" or "status".
  std::string topic() const;
};

struct NextStep {
  std::string label;
  std::string command;
};

/// Findings with one cause. They are shown together, under the heading.
struct FindingGroup {
  std::string heading;
  /// Facts for scripts, such as {"first_bad": "1a2b3c"}. Only JSON shows them.
  Facts facts;
  /// If set, such as to "Accepted regressions", this starts the heading in
  /// place of the findings' kind.
  std::string label;
  std::vector<NextStep> steps;
};

struct Verdict {
  std::string title;
  std::vector<Finding> findings;
  std::vector<FindingGroup> groups;
  /// What the reader must know, such as what could not be compared and why.
  std::vector<std::string> notes;

  size_t count(FindingKind kind) const;
  bool failed() const { return count(FindingKind::Regression) > 0; }
  /// Returns the worst kind among the findings, with `NotCompared` counted as
  /// `Inconclusive`.
  FindingKind overall() const;
  void sortWorstFirst();
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_VERDICT_H
