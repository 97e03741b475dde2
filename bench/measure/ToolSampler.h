// Takes a sample of a `tool:` variant.

#ifndef SLOTBENCH_MEASURE_TOOLSAMPLER_H
#define SLOTBENCH_MEASURE_TOOLSAMPLER_H

#include "bench/measure/Sampler.h"

namespace slotbench {

/// Adds to a sample that describes its cell: the passes' time and the peak RSS
/// under any metric, the quality of the output if our MLIR can parse it, and
/// instructions if they are the metric.
void sampleInTool(const SampleRequest &request, Sample &sample);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOLSAMPLER_H
