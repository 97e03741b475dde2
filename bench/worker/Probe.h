// Declares the probes of bench/plan/Probes.def: a function for each metric,
// which runs promotion and measures it.

#ifndef SLOTBENCH_WORKER_PROBE_H
#define SLOTBENCH_WORKER_PROBE_H

#include "bench/ir/Promoter.h"
#include "bench/results/Results.h"

namespace slotbench {

/// A probe calls `reset` and `promote` as often as it needs, and records its
/// figures in `sample`. The latest output is verified and counted afterwards.
struct ProbeJob {
  Promoter &promoter;
  Sample &sample;
  /// How long a probe that repeats promotion may go on.
  double seconds;
  /// Makes another `Promoter` that runs the same passes on the same input.
  llvm::function_ref<CreatedPromoter()> createAnother;
};

using ProbeFunction = llvm::Error (*)(const ProbeJob &);

#define SLOTBENCH_PROBE(FUNCTION, ...) llvm::Error FUNCTION(const ProbeJob &);
#include "bench/plan/Probes.def"

/// Times promotion as the `--benchmark_*` flags say, and has Google Benchmark
/// print the outcome.
llvm::Error benchmarkByHand(const ProbeJob &job);

} // namespace slotbench

#endif // SLOTBENCH_WORKER_PROBE_H
