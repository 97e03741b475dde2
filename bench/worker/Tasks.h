// What a worker can be asked to do with a module. Each task reports in a
// sample, and leaves the IR for the end of the process to free.

#ifndef SLOTBENCH_WORKER_TASKS_H
#define SLOTBENCH_WORKER_TASKS_H

#include "bench/worker/Probe.h"

namespace slotbench {

/// Parses `bytes`. Returns null, and marks the sample `unsupported`, if they
/// are malformed.
mlir::ModuleOp readInput(llvm::StringRef bytes, InputFormat format,
                         llvm::StringRef name, mlir::MLIRContext &context,
                         Sample &sample);

/// Verifies the module, runs the `setup` pipeline if there is one, and counts
/// the outcome.
void prepareModule(mlir::ModuleOp module, llvm::StringRef setup,
                   Sample &sample);

/// Creates the variant's promoter, and promotes nothing.
void tryVariant(mlir::ModuleOp module, const VariantSpec &variant,
                Sample &sample);

using ProbeFunction = llvm::Error (*)(const ProbeJob &);

/// Promotes under `probe`, then verifies and counts the output.
void measureModule(mlir::ModuleOp module, ModuleSource source,
                   const VariantSpec &variant, ProbeFunction probe,
                   double seconds, Sample &sample);

} // namespace slotbench

#endif // SLOTBENCH_WORKER_TASKS_H
