// Pass pipelines as users write them.

#ifndef SLOTBENCH_IR_PIPELINE_H
#define SLOTBENCH_IR_PIPELINE_H

#include "mlir/Pass/PassManager.h"

namespace slotbench {

/// `passes` run on a module, with or without `builtin.module(...)` around them.
/// The manager does not verify, and is past the one-time work of a first run.
llvm::Expected<std::unique_ptr<mlir::PassManager>>
parsePipeline(llvm::StringRef passes, mlir::MLIRContext &context);

} // namespace slotbench

#endif // SLOTBENCH_IR_PIPELINE_H
