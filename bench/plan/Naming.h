// Makes the names of workloads (sources of IR) unique. A workload keeps the
// name of its generator or file unless another workload has that name too.

#ifndef SLOTBENCH_PLAN_NAMING_H
#define SLOTBENCH_PLAN_NAMING_H

#include "bench/plan/Workload.h"

namespace slotbench {

/// Gives each workload a name of its own, free of slashes. Those that share one
/// get what tells them apart: `scf-nest[depth=4]`, or `folder:file.mlir`.
void makeNamesUnique(llvm::ArrayRef<Workload *> workloads);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_NAMING_H
