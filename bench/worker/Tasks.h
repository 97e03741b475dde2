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

/// Counts a module that was read with no dialect registered.
void countGenericModule(mlir::ModuleOp module, Sample &sample);

/// Prints a choice of the module's functions, each as a module with a null byte
/// after it, and lists them in the sample. Does nothing if there is only one.
void emitFunctions(mlir::ModuleOp module, llvm::raw_ostream &out,
                   Sample &sample);

/// Times the variant on each function alone, and lists a choice of them in the
/// sample.
void timeFunctions(mlir::ModuleOp module, const VariantSpec &variant,
                   Sample &sample);

/// Runs the variant pass by pass, until one fails or leaves invalid IR.
void verifyEachPass(mlir::ModuleOp module, const VariantSpec &variant,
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
