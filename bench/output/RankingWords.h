// The numbers and phrases that the ranked table, the plots and the HTML report
// share. A cell is one workload at one size under one variant.

#ifndef SLOTBENCH_OUTPUT_RANKINGWORDS_H
#define SLOTBENCH_OUTPUT_RANKINGWORDS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// Returns a metric's name in prose, such as "time" or "peak heap".
std::string nounOf(Metric metric);
/// Returns what a cell's size counts: usually "slots", or "size" if unknown.
std::string sizeNounOf(const CellSummary &cell);
/// "diamonds, 4,096 slots" or "wide-loop, n = 512".
std::string inputLabelOf(const CellSummary &cell);
/// "a, b and c", or "a, b, c, d and 5 more".
std::string listNames(llvm::ArrayRef<std::string> names);

/// "4.20 ms"; empty if the cell has no value for `metric`.
std::string showMedian(const CellSummary &cell, Metric metric);
/// "2", or "-" for no rank.
std::string showRank(std::optional<unsigned> rank);
/// "12.3x", or "~12.3x" if the two costs were measured in different ways.
std::string showSpeedup(const std::optional<Speedup> &speedup);
/// "1.02", or "1.02?" if noise leaves it unclear; empty if there is no fit.
std::string showExponent(const std::optional<Interval> &exponent);
/// "linear", "quadratic" and so on; empty if there is no fit.
llvm::StringRef nameGrowth(const std::optional<Interval> &exponent,
                           Metric metric);

/// Returns why a cell has no rank, such as "promoted nothing", or else "".
std::string whyNotRanked(const RankedCell &cell);
/// Returns why a cell has no rank, or else a remark like "left 2 more slots".
std::string remarkOn(const RankedCell &cell);
/// Returns remarks such as "wrong in 2 cells; did not finish 1 cell".
std::string remarkOn(const RankedVariant &variant, const Ranking &ranking);
/// Returns a warning if `speedup` is from too few samples, and otherwise "".
std::string remarkOnSamples(const std::optional<Speedup> &speedup);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_RANKINGWORDS_H
