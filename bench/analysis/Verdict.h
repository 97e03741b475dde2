// What a gate concluded, as data. Every output format is drawn from this.

#ifndef SLOTBENCH_ANALYSIS_VERDICT_H
#define SLOTBENCH_ANALYSIS_VERDICT_H

#include "bench/analysis/Statistics.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Worst first.
enum class FindingKind : uint8_t {
  Regression,
  Inconclusive,
  NotCompared,
  Improvement,
  Same,
};

using Judgement = FindingKind;

inline constexpr FindingKind kFindingKinds[] = {
    FindingKind::Regression, FindingKind::Inconclusive,
    FindingKind::NotCompared, FindingKind::Improvement, FindingKind::Same};

/// "regression", "not-compared" and so on.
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
  /// From `scale`: how the function's cost grows, and the calls that lead from
  /// the pass to it.
  std::optional<double> exponent;
  std::vector<std::string> callPath;
};

struct Finding {
  union {
    FindingKind kind = FindingKind::Same;
    FindingKind judgement; ///< The former name of `kind`.
  };
  std::string subject; ///< The name of a cell or of a curve.
  Aspect aspect = Aspect::Value;
  Metric metric = Metric::Time; ///< Stays the default for a status.
  std::optional<double> before;
  std::optional<double> after;
  /// For a value, a fraction: 0.05 is 5% more. For an exponent, a difference.
  /// An exact change has no width.
  std::optional<Interval> change;
  std::optional<double> threshold; ///< In the terms of `change`.
  std::string detail;              ///< The cause, or what would help.
  std::string command;             ///< Reproduces it, in a shell.
  std::vector<FunctionGrowth> functions;
  std::string pass; ///< The command-line name of the pass to blame.
  /// From `scale`: "linear", "n log n", "power" or "exponential", and the size
  /// at which the steep term becomes most of the cost.
  std::string growth;
  std::optional<double> takesOverAt;
  /// The index of its group in the verdict.
  std::optional<size_t> group;
  /// The size is 0 for a curve. Empty for a finding on many cells.
  CellKey cell;

  /// "time", "time exponent" or "status".
  std::string topic() const;
};

/// A command, and what it is for.
struct NextStep {
  std::string label;
  std::string command;
};

/// Findings with one cause. They are shown together, under the heading.
struct FindingGroup {
  std::string heading;
  std::string command; ///< What to run next, such as a way to accept them.
  /// For scripts, such as {"first_bad": "1a2b3c"}. Shown in JSON alone.
  Facts facts;
  /// Heads the group in place of its judgement, as "Accepted regressions" does.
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
  /// The worst finding's. What was not compared makes it inconclusive.
  FindingKind overall() const;
  void sortWorstFirst();
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_VERDICT_H
