// The figures and phrases that the ranked table, the plots and the page share.

#ifndef SLOTBENCH_OUTPUT_RANKINGWORDS_H
#define SLOTBENCH_OUTPUT_RANKINGWORDS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// "time", "peak heap".
std::string nounOf(Metric metric);
/// What the size of a cell counts: "slots" for most, and "size" for an `n`.
std::string sizeNounOf(const CellSummary &cell);
/// "diamonds, 4,096 slots" or "wide-loop, n = 512".
std::string inputLabelOf(const CellSummary &cell);
/// "a, b and c", or "a, b, c, d and 5 more".
std::string listNames(llvm::ArrayRef<std::string> names);

/// "4.20 ms"; empty if the cell has no such figure.
std::string showMedian(const CellSummary &cell, Metric metric);
/// "2", or "-" for no rank.
std::string showRank(std::optional<unsigned> rank);
/// "12.3x", after a "~" for mixed methods.
std::string showSpeedup(const std::optional<Speedup> &speedup);
/// "1.02", or "1.02?" if noise leaves it unclear; empty if there is no fit.
std::string showExponent(const std::optional<Interval> &exponent);
/// "linear", "quadratic" and so on; empty if there is no fit.
llvm::StringRef nameGrowth(const std::optional<Interval> &exponent,
                           Metric metric);

/// "timeout in the pass cse" or "promoted nothing"; empty if it did the job.
std::string whyNotRanked(const RankedCell &cell);
/// Why a cell has no rank, or else "left 2 more slots" and the like.
std::string remarkOn(const RankedCell &cell);
/// "skipped work in 2 cells; did not finish 1 cell".
std::string remarkOn(const RankedVariant &variant, const Ranking &ranking);
/// Warns of a speed-up with too few samples behind it; otherwise empty.
std::string remarkOnSamples(const std::optional<Speedup> &speedup);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKINGWORDS_H
