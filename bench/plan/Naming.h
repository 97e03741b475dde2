// Makes the names of workloads unique. A name stays the plain family or file
// name unless another workload has it too.

#ifndef SLOTBENCH_PLAN_NAMING_H
#define SLOTBENCH_PLAN_NAMING_H

#include "bench/plan/Workload.h"

namespace slotbench {

/// Gives each workload a name of its own, free of slashes. Those that share one
/// get what tells them apart: `scf-nest[depth=4]`, or `folder:file.mlir`.
void makeNamesUnique(llvm::ArrayRef<Workload *> workloads);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_NAMING_H
