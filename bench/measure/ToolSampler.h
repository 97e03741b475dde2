// Takes a sample of a `tool:` variant.

#ifndef SLOTBENCH_MEASURE_TOOLSAMPLER_H
#define SLOTBENCH_MEASURE_TOOLSAMPLER_H

#include "bench/ir/Counts.h"
#include "bench/measure/Sampler.h"

namespace slotbench {

/// The sample holds the passes' time, the peak RSS and the quality of the
/// output under any metric, and instructions if they are the metric.
Sample sampleInTool(const SampleRequest &request);

struct CountedIr {
  Status status = Status::Ok;
  std::string message;
  std::optional<IrCounts> counts;
};

/// Counts IR that our MLIR cannot read, in the generic form that `tool` prints.
/// If the tool cannot print that form there are no counts, and the status is
/// that of running the tool on the IR: `Unsupported` if the tool cannot read it
/// either.
CountedIr countWithTool(const VariantSpec &tool, llvm::StringRef ir,
                        const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOLSAMPLER_H
