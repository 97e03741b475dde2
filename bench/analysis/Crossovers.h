// The sizes at which one variant overtakes another.

#ifndef SLOTBENCH_ANALYSIS_CROSSOVERS_H
#define SLOTBENCH_ANALYSIS_CROSSOVERS_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// `winner` costs more than `loser` at one size, and less at a larger one. At
/// both, their spreads are apart, so noise makes no crossover.
struct Crossover {
  const RankedCell *winner = nullptr; ///< At the larger size.
  const RankedCell *loser = nullptr;
  uint64_t smaller = 0;
  uint64_t larger = 0;
  /// Where the two lines meet on log-log axes.
  double size = 0;
};

/// In the ranking's metric, among cells that did the job, which the result
/// points into.
std::vector<Crossover> findCrossovers(const Ranking &ranking);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CROSSOVERS_H
