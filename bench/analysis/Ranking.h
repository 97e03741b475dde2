// Variants in order of merit, on each input and over a whole run.
// docs/report.md states the rules for users.
//
// Only cells that did the job are ranked, or have a speed-up. The table, the
// plots and the page all read their figures from here.

#ifndef SLOTBENCH_ANALYSIS_RANKING_H
#define SLOTBENCH_ANALYSIS_RANKING_H

#include "bench/analysis/Statistics.h"
#include "bench/analysis/WorkDone.h"

namespace slotbench {

/// Whether a cell takes part in the ranking, or why it does not.
enum class Participation : uint8_t {
  DidJob,
  SkippedWork, ///< A promoter that did too small a share of the job.
  OtherWork,   ///< The same for a variant whose job may not be promotion.
  Unfinished,  ///< It crashed, passed a limit, or was expected to pass one.
  Wrong,       ///< Its output was wrong, at this size or at another.
  NotMeasured, ///< It cannot take the input, or has no figure for the metric.
  Reference,   ///< It is measured to give a scale, as `clone` is.
};

/// The baseline's cost over a variant's: above 1 is faster.
struct Speedup {
  double ratio = 1;
  /// It sets a tool's figure against one taken in process.
  bool mixedMethods = false;
  /// The fewest samples behind any of its costs. Exact costs have none.
  std::optional<unsigned> fewestSamples;
};

struct RankedCell {
  const CellSummary *summary = nullptr;
  Participation participation = Participation::DidJob;
  WorkDone work;
  std::optional<unsigned> rank; ///< From 1.
  /// Only if both this cell and the baseline's did the job.
  std::optional<Speedup> speedup;

  const std::string &variant() const { return summary->cell.variant; }
  bool didJob() const { return participation == Participation::DidJob; }
  /// It was run, and then failed or did too little.
  bool fellShort() const {
    return !didJob() && participation != Participation::NotMeasured &&
           participation != Participation::Reference;
  }
};

/// The variants on one workload at one size, best first.
struct RankedInput {
  std::vector<RankedCell> cells;

  /// Any of its cells, for what they share: the workload, size and recipe.
  const CellSummary &anyCell() const { return *cells.front().summary; }
  uint64_t size() const { return anyCell().cell.slots; }
  /// Null if the variant was not run here.
  const RankedCell *cellOf(llvm::StringRef variant) const;
};

/// One workload under one variant, at all of its sizes.
struct RankedCurve {
  llvm::ArrayRef<CellSummary> cells;
  /// Empty for a variant that skipped work or was wrong.
  PerMetric<Interval> exponent;

  const std::string &variant() const { return cells.front().cell.variant; }
  /// Null if it finished at no size.
  const CellSummary *largestFinished() const;
};

struct RankedWorkload {
  std::string name;
  std::vector<RankedInput> inputs; ///< By size.
  std::vector<RankedCurve> curves;

  /// The input that stands for the workload in summaries: the largest on which
  /// the baseline, and the most other variants, did the job.
  const RankedInput &mainInput() const;
};

/// How one variant did against another, on the inputs that both were run on.
struct HeadToHead {
  /// The inputs on which only this one did the job, less those on which only
  /// the other did.
  int extraJobs = 0;
  unsigned compared = 0; ///< The inputs on which both did the job.
  double logRatios =
      0; ///< Summed over those: the other's cost over this one's.
};

/// A variant over the whole run.
struct RankedVariant {
  std::string name;
  /// Variants that beat each other in a circle share a rank.
  std::optional<unsigned> rank;
  /// The geometric mean of its cells' speed-ups.
  std::optional<Speedup> speedup;
  unsigned compared = 0; ///< How many cells have a speed-up.
  std::vector<const RankedCell *> cells;
  /// A variant that ranks higher with a lower speed-up, and why it does.
  std::optional<std::pair<std::string, HeadToHead>> outrankedBy;

  unsigned count(Participation participation) const;
};

/// Points into the summaries that it ranks, and into itself.
struct Ranking {
  /// What speed-ups are over. Empty if there is nothing to compare.
  std::string baseline;
  Metric metric = Metric::Time;
  std::vector<RankedWorkload> workloads;
  std::vector<RankedVariant> overall; ///< Best first.

  Ranking() = default;
  Ranking(Ranking &&) = default;

  bool mixesMethods() const;
  size_t countInputs() const;
};

/// `cells` come from `summarize`. The ranking goes by time, or by instructions
/// if the run counted them and was not `timed`.
Ranking rankVariants(llvm::ArrayRef<CellSummary> cells, bool timed = true);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_RANKING_H
