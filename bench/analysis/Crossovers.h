// The input sizes at which the cheaper of two variants (passes, tools) changes.

#ifndef SLOTBENCH_ANALYSIS_CROSSOVERS_H
#define SLOTBENCH_ANALYSIS_CROSSOVERS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// `winner` costs more than `loser` at one size, and less at a larger one. To
/// rule out noise, their interquartile ranges must not overlap at either size.
struct Crossover {
  const RankedCell *winner = nullptr; ///< Both are results at `larger`.
  const RankedCell *loser = nullptr;
  uint64_t smaller = 0;
  uint64_t larger = 0;
  /// The size at which the two curves meet on log-log axes.
  double size = 0;
};

/// Returns the crossovers in the ranking's metric, among the variants that are
/// ranked at both sizes. The result points into `ranking`.
std::vector<Crossover> findCrossovers(const Ranking &ranking);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CROSSOVERS_H
