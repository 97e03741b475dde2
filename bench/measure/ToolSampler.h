// Takes a sample of a `tool:` variant.

#ifndef SLOTBENCH_MEASURE_TOOLSAMPLER_H
#define SLOTBENCH_MEASURE_TOOLSAMPLER_H

#include "bench/measure/Sampler.h"

namespace slotbench {

/// Adds to a sample that describes its cell: the passes' time and the peak RSS
/// under any metric, the quality of the output, and instructions
/// if they are the metric.
void sampleInTool(const SampleRequest &request, Sample &sample);

/// Counts IR that our MLIR cannot read, in the generic form that `tool` prints.
/// The sample has the figures that `--prepare` gives, but for bytes. It is
/// `unsupported` if the tool cannot read the IR either, and has no figures if
/// the tool cannot print that form. Then it also fails if the tool's passes do.
Sample countWithTool(const VariantSpec &tool, llvm::StringRef ir,
                     const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOLSAMPLER_H
