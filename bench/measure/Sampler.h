// Takes one sample of one cell, in a fresh process.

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
  /// For `time`: the worker repeats promotion for about this long.
  double seconds = 0.03;
  /// Only a cell's first sample records details that all its samples share.
  bool isFirstOfCell = false;

  /// Whether to time each function of the input too.
  bool wantsIrFunctions() const {
    return isFirstOfCell && variant.kind != VariantSpec::BuiltIn &&
           input.workload.isFile() && input.unreadable.empty();
  }
};

/// The sample holds the metric, and the quality of the verified output. Any
/// failure is its status.
Sample takeSample(const SampleRequest &request);

/// Takes samples of exact metrics on as many cores as the memory allows. The
/// requests share a plan, and the longest should come first. `receive` gets
/// each index and sample, one call at a time, and returns whether to go on.
void takeExactSamples(llvm::ArrayRef<SampleRequest> requests,
                      llvm::function_ref<bool(size_t, Sample)> receive);

/// Returns `sample` with the fields that say which cell it belongs to, and with
/// the figures of the input.
Sample describeCell(const Input &input, const VariantSpec &variant,
                    Sample sample = {});

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_SAMPLER_H
