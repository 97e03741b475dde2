// The `llvm-ir` variant.

#ifndef SLOTBENCH_IR_LLVMPROMOTER_H
#define SLOTBENCH_IR_LLVMPROMOTER_H

#include "bench/ir/Promoter.h"

namespace slotbench {

/// Fails if `input` has no faithful form in LLVM IR.
llvm::Expected<std::unique_ptr<Promoter>>
createLlvmPromoter(mlir::ModuleOp input);

} // namespace slotbench

#endif // SLOTBENCH_IR_LLVMPROMOTER_H
