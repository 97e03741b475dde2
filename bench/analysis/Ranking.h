// Variants in order of merit, on each input and over a whole run.
//
// Skipping work must not win: a variant that left more slots than another ranks
// after it however fast it was, and one whose output was wrong has no rank.

#ifndef SLOTBENCH_ANALYSIS_RANKING_H
#define SLOTBENCH_ANALYSIS_RANKING_H

#include "bench/analysis/Summary.h"

namespace slotbench {

/// Only copies the IR. It shows the floor, and is never ranked.
constexpr llvm::StringLiteral kFloorVariant = "clone";

struct Placing {
  const CellSummary *summary = nullptr;
  std::optional<unsigned> rank; ///< From 1.
  /// The baseline's cost over this cell's: above 1 is faster.
  std::optional<double> speedup;
  /// Another variant left fewer slots on this input.
  bool promotedLess = false;
  /// The speed-up sets a tool's figure against one taken in process.
  bool mixedMethods = false;
};

/// The variants on one workload at one size, best first.
struct Contest {
  std::string workload;
  uint64_t slots = 0;
  std::vector<Placing> placings;
};

/// A variant over the whole run.
struct Standing {
  std::string variant;
  std::optional<unsigned> rank;
  /// The geometric mean over the `compared` cells that have a speed-up.
  std::optional<double> speedup;
  unsigned compared = 0;
  unsigned promotedLess = 0;
  unsigned wrong = 0;      ///< Invalid IR, or a wrong result.
  unsigned unfinished = 0; ///< Crashed, or past a limit, or skipped.
  bool mixedMethods = false;
};

struct Ranking {
  /// `upstream` if it was run, or else the first variant.
  std::string baseline;
  /// Time if it was measured, or else the first cost that was.
  Metric metric = Metric::Time;
  std::vector<Contest> contests; ///< By workload, then size.
  std::vector<Standing> overall; ///< Best first.
};

/// `cells` come from `summarize`, and the ranking points into them.
Ranking rankVariants(llvm::ArrayRef<CellSummary> cells);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_RANKING_H
