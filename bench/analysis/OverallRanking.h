// The order of the variants over a whole run.
//
// Variants need not have run on the same inputs, so their mean speed-ups alone
// cannot order them. Each pair is compared on the inputs that it shares. The
// one that did the job on more of them wins, or else the one that is faster in
// geometric mean. No variant ranks below one that it beats, and what is left
// open goes by mean speed-up.

#ifndef SLOTBENCH_ANALYSIS_OVERALLRANKING_H
#define SLOTBENCH_ANALYSIS_OVERALLRANKING_H

#include "bench/analysis/Ranking.h"

namespace slotbench {

/// Best first. The result points into `workloads`.
std::vector<RankedVariant> rankOverall(llvm::ArrayRef<RankedWorkload> workloads,
                                       Metric metric);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_OVERALLRANKING_H
