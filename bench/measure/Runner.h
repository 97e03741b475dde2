// Takes the measurements of a plan that the journal (the results so far) lacks.
// A cell is one workload at one size under one variant (a pass or tool).

#ifndef SLOTBENCH_MEASURE_RUNNER_H
#define SLOTBENCH_MEASURE_RUNNER_H

#include "bench/measure/Journal.h"
#include "bench/measure/Sampler.h"

namespace slotbench {

/// A callback that runs the variant on a small program of the workload, and
/// describes the miscompilation, if there is one. It must be thread-safe.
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

/// Starts the processes of a run. Tests override it, and so start none.
class Executor {
public:
  virtual ~Executor() = default;

  virtual llvm::Expected<Input> prepare(const CellGroup &group, uint64_t size,
                                        const Plan &plan) {
    return prepareInput(group, size, plan);
  }
  virtual Sample time(const SampleRequest &request) {
    return takeSample(request);
  }
  virtual void count(llvm::ArrayRef<SampleRequest> requests,
                     llvm::function_ref<bool(size_t, Sample)> receive) {
    takeExactSamples(requests, receive);
  }
};

/// Refuses bad inputs and variants before it writes or measures anything. After
/// that, a failure is recorded as the status of its cell, and only a failure to
/// write the results is an error.
llvm::Expected<TimeSpent> runPlan(const Plan &plan, Oracle oracle,
                                  Journal &journal,
                                  Executor &&executor = Executor());

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_RUNNER_H
