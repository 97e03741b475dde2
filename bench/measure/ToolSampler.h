// Takes one measurement of an external mlir-opt-like tool.

#ifndef SLOTBENCH_MEASURE_TOOLSAMPLER_H
#define SLOTBENCH_MEASURE_TOOLSAMPLER_H

#include "bench/ir/Counts.h"
#include "bench/measure/Sampler.h"

namespace slotbench {

/// The sample always holds the passes' time, the peak RSS and counts of what is
/// left in the output. It holds instructions if those are the requested metric.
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
