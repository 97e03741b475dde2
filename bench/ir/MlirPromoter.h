// The base class for running a pass under test on MLIR, as opposed to LLVM IR.

#ifndef SLOTBENCH_IR_MLIRPROMOTER_H
#define SLOTBENCH_IR_MLIRPROMOTER_H

#include "bench/ir/Promoter.h"

namespace slotbench {

class MlirPromoter : public Promoter {
public:
  explicit MlirPromoter(ModuleSource source) : source(std::move(source)) {}
  ~MlirPromoter() override { freeOutput(); }

  void reset() override;
  llvm::Error verify() override { return verifyModule(*output); }
  IrCounts count() override { return countIr(*output); }
  llvm::Expected<OwnedModule> takeOutput() override {
    return std::move(output);
  }

protected:
  void freeOutput();
  void takeFreshIr();

  ModuleSource source;
  OwnedModule output;
};

/// Creates a `Promoter` that runs the pass pipeline `passes`.
CreatedPromoter createPassPromoter(llvm::StringRef passes, mlir::ModuleOp input,
                                   ModuleSource source);

} // namespace slotbench

#endif // SLOTBENCH_IR_MLIRPROMOTER_H
