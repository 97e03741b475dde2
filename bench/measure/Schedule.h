// Decides what a cell still needs. The decisions depend only on the rows so
// far, so a resumed run decides as an uninterrupted one would.

#ifndef SLOTBENCH_MEASURE_SCHEDULE_H
#define SLOTBENCH_MEASURE_SCHEDULE_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Roughly what a worker needs to parse and verify this many ops.
inline double secondsToLoad(double ops) { return ops * 3e-6; }

/// Returns how many timed samples a quick cell gets. It gets one even if time
/// is not asked for, since Google Benchmark's schema has a time in every row.
unsigned wantedSamples(const Plan &plan);

bool needsTiming(llvm::ArrayRef<Sample> rows, const Plan &plan);

/// Returns the exact probes of `plan` whose figures a timed cell still lacks.
std::vector<const Probe *> missingProbes(llvm::ArrayRef<Sample> rows,
                                         const Plan &plan);

/// Why a cell of size `slots` would clearly pass a limit, if it would.
/// `smaller` has a row for each smaller size of its curve, in ascending order.
std::optional<std::string> whySkip(llvm::ArrayRef<const Sample *> smaller,
                                   uint64_t slots, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_SCHEDULE_H
