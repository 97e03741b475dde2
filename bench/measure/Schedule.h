// Decides what a cell (one workload at one size under one pass or tool) still
// needs. Only the rows (samples) so far count, so a resumed run decides alike.

#ifndef SLOTBENCH_MEASURE_SCHEDULE_H
#define SLOTBENCH_MEASURE_SCHEDULE_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Roughly the seconds that it takes to parse and verify this many ops.
inline double secondsToLoad(double ops) { return ops * 3e-6; }

/// Returns how many timed samples a quick cell gets. It gets one even if time
/// is not asked for, since Google Benchmark's schema has a time in every row.
unsigned wantedSamples(const Plan &plan);

bool needsTiming(llvm::ArrayRef<Sample> rows, const Plan &plan);

/// Returns the metrics of `plan`, other than time, that a cell still lacks.
std::vector<const Probe *> missingProbes(llvm::ArrayRef<Sample> rows,
                                         const Plan &plan);

/// Says why a cell of size `slots` would clearly exceed a limit, if it would.
/// `smaller` has a row from each cell that differs only by a smaller size, in
/// ascending order.
std::optional<std::string> whySkip(llvm::ArrayRef<const Sample *> smaller,
                                   uint64_t slots, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_SCHEDULE_H
