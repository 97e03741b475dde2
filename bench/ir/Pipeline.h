// Parses a pass pipeline as users write it.

#ifndef SLOTBENCH_IR_PIPELINE_H
#define SLOTBENCH_IR_PIPELINE_H

#include "mlir/Pass/PassManager.h"

namespace slotbench {

/// Returns a pass manager for modules. `passes` may have `builtin.module(...)`
/// around it. The manager does not verify, and has done the one-time work of a
/// first run.
llvm::Expected<std::unique_ptr<mlir::PassManager>>
parsePipeline(llvm::StringRef passes, mlir::MLIRContext &context);

} // namespace slotbench

#endif // SLOTBENCH_IR_PIPELINE_H
