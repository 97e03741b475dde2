// Measures every cell of a plan that a journal lacks.

#ifndef SLOTBENCH_MEASURE_RUNNER_H
#define SLOTBENCH_MEASURE_RUNNER_H

#include "bench/measure/Journal.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// Says how a variant miscompiles a family, if it does. Called from several
/// threads at once.
using Oracle = llvm::function_ref<llvm::Expected<std::optional<std::string>>(
    const Workload &, const VariantSpec &, const Plan &)>;

/// Where the wall time of a run went, in seconds.
struct TimeSpent {
  double preparing = 0; ///< Generating, importing and checking inputs.
  double oracle = 0;
  double timing = 0;     ///< In the processes that take timed samples.
  double timedSpans = 0; ///< The part of `timing` between the clock's readings.
  double counting = 0;   ///< In the processes that take exact metrics.
};

/// Refuses malformed files and variants before it writes or measures anything.
/// After that a failure costs its cell, unless the results cannot be written.
llvm::Expected<TimeSpent> runPlan(const Plan &plan, Oracle oracle,
                                  Journal &journal);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_RUNNER_H
