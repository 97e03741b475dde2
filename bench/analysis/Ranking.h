// Ranks the variants (the measured passes or tools), on each input and over a
// whole run. The printed table, the plots and the HTML report all use this.
//
// A cell is one workload at one size under one variant. It "did the job" if it
// finished, was correct, and promoted nearly as much as the best variant did
// (see WorkDone.h). Only such cells get a rank or a speed-up. docs/report.md
// states the rules for users.

#ifndef SLOTBENCH_ANALYSIS_RANKING_H
#define SLOTBENCH_ANALYSIS_RANKING_H

#include "bench/analysis/Curves.h"
#include "bench/analysis/WorkDone.h"

namespace slotbench {

/// Whether a cell takes part in the ranking, or why it does not.
enum class Participation : uint8_t {
  DidJob,
  SkippedWork, ///< A mem2reg or SROA that promoted too little.
  OtherWork,   ///< A user's pipeline or tool that promoted too little.
  Unfinished,  ///< It crashed, or hit or would hit a time or memory limit.
  Wrong,       ///< Its output was wrong, at this size or at another.
  NotMeasured, ///< It cannot take the input, or has no value for the metric.
  Reference,   ///< Measured only for scale, such as just cloning the IR.
};

/// The baseline's cost over a variant's: above 1 is faster.
struct Speedup {
  double ratio = 1;
  /// An external tool reported one cost, and slotbench measured the other.
  bool mixedMethods = false;
  /// The sample count of the cost that has the fewest. Unset for exact costs.
  std::optional<unsigned> fewestSamples;
};

struct RankedCell {
  const CellSummary *summary = nullptr;
  Participation participation = Participation::DidJob;
  WorkDone work;
  std::optional<unsigned> rank; ///< From 1.
  /// Set only if both this cell and the baseline's did the job.
  std::optional<Speedup> speedup;

  const std::string &variant() const { return summary->cell.variant; }
  bool didJob() const { return participation == Participation::DidJob; }
  /// Whether the cell was run, and then failed or promoted too little.
  bool failedJob() const {
    return !didJob() && participation != Participation::NotMeasured &&
           participation != Participation::Reference;
  }
};

/// The variants on one workload at one size, best first.
struct RankedInput {
  std::vector<RankedCell> cells;

  /// Returns one of the cells. All have the same workload, size and input.
  const CellSummary &anyCell() const { return *cells.front().summary; }
  uint64_t size() const { return anyCell().cell.slots; }
  const RankedCell *cellOf(llvm::StringRef variant) const;
};

struct RankedWorkload {
  std::string name;
  std::vector<RankedInput> inputs; ///< By size.
  /// One for each variant. A `SkippedWork` or `Wrong` variant has no exponents.
  std::vector<Curve> curves;

  /// Returns the input that summaries show for this workload: the largest on
  /// which the baseline, and the most other variants, did the job.
  const RankedInput &mainInput() const;
};

/// How one variant did against another, on the inputs that both were run on.
struct HeadToHead {
  /// The number of inputs on which only this variant did the job, less the
  /// number on which only the other did.
  int extraJobs = 0;
  unsigned compared = 0; ///< The inputs on which both did the job.
  /// The sum of log(other's cost / this one's cost) over the compared inputs.
  double logRatios = 0;
};

/// A variant over the whole run.
struct RankedVariant {
  std::string name;
  /// Variants that beat each other in a cycle share a rank.
  std::optional<unsigned> rank;
  /// The geometric mean of its cells' speed-ups.
  std::optional<Speedup> speedup;
  unsigned compared = 0; ///< How many cells have a speed-up.
  std::vector<const RankedCell *> cells;
  /// A variant that ranks above this one despite a lower speed-up, and why.
  std::optional<std::pair<std::string, HeadToHead>> outrankedBy;

  unsigned count(Participation participation) const;
};

/// A ranking points into the cell summaries that it ranks, and into itself.
struct Ranking {
  /// The variant that speed-ups are relative to. Empty if nothing compares.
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

/// The last step of `rankVariants`: returns the variants of `workloads`, best
/// first.
std::vector<RankedVariant> rankOverall(llvm::ArrayRef<RankedWorkload> workloads,
                                       Metric metric);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_RANKING_H
