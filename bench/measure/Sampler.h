// Takes a sample (one measurement, in a fresh process) of a cell: one input
// under one variant, which is a pass, a pipeline or an external tool.

#ifndef SLOTBENCH_MEASURE_SAMPLER_H
#define SLOTBENCH_MEASURE_SAMPLER_H

#include "bench/measure/Input.h"
#include "bench/results/Results.h"

namespace slotbench {

struct SampleRequest {
  const Input &input;
  const VariantSpec &variant;
  /// Only the plan's limits, plugins and `timesParsedIr` are used.
  const Plan &plan;
  /// One of `metricNames()`. Each is measured in a process of its own.
  llvm::StringRef metric = "time";
  /// For `time`: the process repeats promotion for about this long.
  double seconds = 0.03;
  /// Only a cell's first sample records details that all its samples share.
  bool isFirstOfCell = false;

  bool wantsIrFunctions() const {
    return isFirstOfCell && variant.kind != VariantSpec::BuiltIn &&
           input.workload.isFile() && input.unreadable.empty();
  }
};

/// Returns a sample with the metric, and with counts of what is left in the
/// verified output. A failure is reported as the sample's status.
Sample takeSample(const SampleRequest &request);

/// Takes exact counts, such as of instructions, on as many cores as memory
/// allows. The requests share a plan, and the longest should come first.
/// `receive` gets each index and sample in turn, and returns whether to go on.
void takeExactSamples(llvm::ArrayRef<SampleRequest> requests,
                      llvm::function_ref<bool(size_t, Sample)> receive);

/// Returns `sample` with the fields that say which cell it belongs to, and with
/// the figures of the input.
Sample describeCell(const Input &input, const VariantSpec &variant,
                    Sample sample = {});

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_SAMPLER_H
