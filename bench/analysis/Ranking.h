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

/// Another variant's cost over this one's: above 1 is faster.
struct Speedup {
  double ratio = 1;
  /// It sets a tool's figure against one taken in process.
  bool mixedMethods = false;
  /// One of its two sides promoted less than it could have.
  bool unequalWork = false;
};

struct Placing {
  const CellSummary *summary = nullptr;
  std::optional<unsigned> rank;   ///< From 1.
  std::optional<Speedup> speedup; ///< Over the baseline.
  /// Another variant left fewer slots on this input.
  bool promotedLess = false;
};

/// The variants on one workload at one size, best first.
struct Contest {
  std::string workload;
  uint64_t slots = 0;
  std::vector<Placing> placings;

  /// Null if the variant was not run here.
  const Placing *placingOf(llvm::StringRef variant) const;
};

/// A variant over the whole run.
struct Standing {
  std::string variant;
  std::optional<unsigned> rank;
  /// The geometric mean over `compared` cells: those of equal work or, if there
  /// is none, all that have a speed-up.
  std::optional<Speedup> speedup;
  unsigned compared = 0;
  unsigned promotedLess = 0;
  unsigned wrong = 0;      ///< Invalid IR, or a wrong result.
  unsigned unfinished = 0; ///< Crashed, or past a limit, or skipped.
};

struct Ranking {
  /// `upstream` if it was run, or else the first variant.
  std::string baseline;
  Metric metric = Metric::Time;
  std::vector<Contest> contests; ///< By workload, then size.
  std::vector<Standing> overall; ///< Best first.

  /// The contests of each workload, by size.
  std::vector<llvm::ArrayRef<Contest>> byWorkload() const;
  bool mixesMethods() const;
};

/// `cells` come from `summarize`, and the ranking points into them. It goes by
/// time, or by instructions if the run counted them and was not `timed`.
Ranking rankVariants(llvm::ArrayRef<CellSummary> cells, bool timed = true);

/// Nothing unless both cells have a cost above zero.
std::optional<Speedup> speedupOver(const Placing &reference,
                                   const Placing &placing, Metric metric);

/// Of one workload's contests, the largest that the most variants finished.
const Contest &fullestOf(llvm::ArrayRef<Contest> contests);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_RANKING_H
