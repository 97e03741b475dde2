// A fixed job that is timed beside each sample, so that the machine's speed at
// that moment is known and can be taken out of a comparison between runs.

#ifndef SLOTBENCH_MEASURE_REFERENCEJOB_H
#define SLOTBENCH_MEASURE_REFERENCEJOB_H

#include "bench/results/Results.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace slotbench {

/// Takes a timed sample with `take`, and adds its `reference_time` and
/// `waiting_percent`. Only one thread may call this at a time.
Sample withReferenceTime(llvm::function_ref<Sample()> take);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_REFERENCEJOB_H
