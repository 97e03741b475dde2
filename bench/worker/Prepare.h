// The worker's --prepare task: gets an input ready to be measured.

#ifndef SLOTBENCH_WORKER_PREPARE_H
#define SLOTBENCH_WORKER_PREPARE_H

#include "bench/ir/Load.h"
#include "bench/worker/Protocol.h"

namespace slotbench {

/// The form in which the prepared module is sent back.
enum class Emit : uint8_t { Nothing, Text, Bytecode, Functions };

/// Verifies `module`, runs the `setup` pipeline on it unless that is empty, and
/// counts the result.
PreparedIr prepareModule(mlir::ModuleOp module, llvm::StringRef setup,
                         Emit form);

} // namespace slotbench

#endif // SLOTBENCH_WORKER_PREPARE_H
