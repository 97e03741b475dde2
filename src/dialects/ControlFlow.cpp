// Tells the promoters how to add operands to the branches of the cf dialect.

#include "src/dialects/Dialects.h"
#include "src/memory/Branches.h"
#include "src/memory/Regions.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace slotbench;

namespace {

class ControlFlowModel final : public DialectModel {
  std::optional<bool> canBranchWith(Type) const override { return true; }

  LogicalResult
  appendSuccessorOperands(Operation *branch, ArrayRef<Value> values,
                          ArrayRef<uint32_t> counts) const override {
    if (isa<cf::BranchOp>(branch))
      appendOperands(branch, values);
    else if (auto conditional = dyn_cast<cf::CondBranchOp>(branch))
      growConditional(conditional, values, counts);
    else if (auto choice = dyn_cast<cf::SwitchOp>(branch))
      growSwitch(choice, values, counts);
    else
      return failure();
    return success();
  }
};

} // namespace

std::unique_ptr<DialectModel> slotbench::createControlFlowModel() {
  return std::make_unique<ControlFlowModel>();
}
