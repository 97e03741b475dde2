// What slotbench-worker can do with a module. The tasks that run a variant (a
// pass or pipeline) report in a `Sample`, and never free the IR.

#ifndef SLOTBENCH_WORKER_TASKS_H
#define SLOTBENCH_WORKER_TASKS_H

#include "bench/worker/Probe.h"
#include "bench/worker/Protocol.h"

namespace slotbench {

enum class Emit : uint8_t { Nothing, Text, Bytecode, Functions };

/// Verifies `module`, runs the `setup` pipeline on it unless that is empty, and
/// counts the result.
PreparedIr prepareModule(mlir::ModuleOp module, llvm::StringRef setup,
                         Emit form);

/// Returns whether `error` is a failure. If so, gives `sample` the status and
/// the error's message, and drops its figures.
bool recordFailure(llvm::Error error, Status status, Sample &sample);

/// Times the variant on each function alone. Lists in `sample` the slowest
/// functions, and a selection of the quicker ones.
void timeFunctions(mlir::ModuleOp module, const VariantSpec &variant,
                   Sample &sample);

/// Runs the variant pass by pass, until one fails or leaves invalid IR.
void verifyEachPass(mlir::ModuleOp module, const VariantSpec &variant,
                    Sample &sample);

/// Measures the variant by calling `probe`; verifies and counts the output.
void measureModule(mlir::ModuleOp module, ModuleSource source,
                   const VariantSpec &variant, ProbeFunction probe,
                   double seconds, Sample &sample);

} // namespace slotbench

#endif // SLOTBENCH_WORKER_TASKS_H
