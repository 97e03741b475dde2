// What can be said of one cell with no statistics.

#ifndef SLOTBENCH_ANALYSIS_CELLRULES_H
#define SLOTBENCH_ANALYSIS_CELLRULES_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

/// Judges a pair with a side that is missing or failed.
Finding judgeStatus(const CellPair &pair);

/// A finding about `metric` in this cell, with its values but no judgement.
Finding startFinding(const CellPair &pair, Metric metric);

/// Judges a metric that both sides have, and that has no noise.
Finding judgeExact(const CellPair &pair, Metric metric,
                   const Thresholds &thresholds);

/// Takes back a gain that came from doing less, and excuses the block
/// arguments that promoting more needs.
void weighWorkDone(const CellPair &pair, Finding &finding);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CELLRULES_H
