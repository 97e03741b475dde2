// BranchOpInterface appends to one edge at a time, and each time shifts the
// later operands and interns a new list of sizes: quadratic in a switch. The
// common branches are therefore written here in one go.

#include "src/promote/BranchOperands.h"
#include "src/promote/Regions.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

/// For a branch whose operands are a selector and then a group for each
/// successor. Brings `sizes`, those of the groups, up to date.
static void growGroups(Operation *branch, MutableArrayRef<int32_t> sizes,
                       ArrayRef<Value> values, ArrayRef<uint32_t> counts) {
  OperandRange old = branch->getOperands().drop_front();
  SmallVector<Value, 16> operands;
  operands.reserve(branch->getNumOperands() + values.size());
  operands.push_back(branch->getOperand(0));
  for (auto [size, count] : llvm::zip_equal(sizes, counts)) {
    llvm::append_range(operands, old.take_front(size));
    llvm::append_range(operands, values.take_front(count));
    old = old.drop_front(size);
    values = values.drop_front(count);
    size += static_cast<int32_t>(count);
  }
  branch->setOperands(operands);
}

template <typename SwitchOp>
static void growSwitch(SwitchOp op, ArrayRef<Value> values,
                       ArrayRef<uint32_t> counts) {
  auto &segments = op.getProperties().operandSegmentSizes;
  SmallVector<int32_t> sizes = {segments[1]};
  llvm::append_range(sizes, op.getCaseOperandSegments());
  growGroups(op, sizes, values, counts);
  segments[1] = sizes.front();
  segments[2] = static_cast<int32_t>(op->getNumOperands()) - 1 - segments[1];
  op.setCaseOperandSegments(ArrayRef(sizes).drop_front());
}

void slotbench::appendSuccessorOperands(Operation *branch,
                                        ArrayRef<Value> values,
                                        ArrayRef<uint32_t> counts) {
  llvm::TypeSwitch<Operation *>(branch)
      .Case<LLVM::BrOp, cf::BranchOp>(
          [&](Operation *op) { appendOperands(op, values); })
      .Case<LLVM::CondBrOp, cf::CondBranchOp>([&](auto op) {
        MutableArrayRef<int32_t> sizes = op.getProperties().operandSegmentSizes;
        growGroups(op, sizes.drop_front(), values, counts);
      })
      .Case<LLVM::SwitchOp, cf::SwitchOp>(
          [&](auto op) { growSwitch(op, values, counts); })
      .Case([&](LLVM::IndirectBrOp op) {
        SmallVector<int32_t> sizes(op.getIndbrOperandSegments());
        growGroups(op, sizes, values, counts);
        op.setIndbrOperandSegments(sizes);
      })
      .Default([&](Operation *op) {
        for (auto [successor, count] : llvm::enumerate(counts)) {
          if (count > 0)
            cast<BranchOpInterface>(op).getSuccessorOperands(successor).append(
                values.take_front(count));
          values = values.drop_front(count);
        }
      });
}
