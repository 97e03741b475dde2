// What a results file says of the run that made it.

#ifndef SLOTBENCH_MEASURE_RUNCONTEXT_H
#define SLOTBENCH_MEASURE_RUNCONTEXT_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

/// Describes this machine, this build and the command `arguments`. `plan` must
/// be the whole plan, before `--shard` takes a part of it.
Context describeRun(const Plan &plan, llvm::ArrayRef<const char *> arguments);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_RUNCONTEXT_H
