// Compares the base and new side of one cell (one workload, size and variant)
// where no statistics are needed. Each conclusion is a `Finding`.

#ifndef SLOTBENCH_ANALYSIS_CELLRULES_H
#define SLOTBENCH_ANALYSIS_CELLRULES_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

/// Judges a pair with a side that is missing or failed.
Finding judgeStatus(const CellPair &pair);

/// Returns a finding with the cell's name and both values of `metric`, whose
/// kind is still to be decided.
Finding startFinding(const CellPair &pair, Metric metric);

/// Judges a metric that both sides have, and that has no noise.
Finding judgeExact(const CellPair &pair, Metric metric,
                   const Thresholds &thresholds);

/// Adjusts `finding` for the work that each side did. An improvement does not
/// count if the new side promoted less, and more block arguments are no
/// regression if it promoted more.
void adjustForWorkDone(const CellPair &pair, Finding &finding);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CELLRULES_H
