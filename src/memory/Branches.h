// Checks whether the branches to a block can pass it one more argument, and
// appends operands to branches.
//
// A dialect's model is our own description of its ops, in src/dialects/.

#ifndef SLOTBENCH_MEMORY_BRANCHES_H
#define SLOTBENCH_MEMORY_BRANCHES_H

#include "src/memory/DialectModel.h"

namespace slotbench {

class MergeChecker {
public:
  explicit MergeChecker(Dialects &dialects) : dialects(dialects) {}

  /// Checks that every edge into `block` can carry one more value of `type`.
  Refusal check(mlir::Block *block, mlir::Type type);

private:
  bool canCarry(mlir::Operation *branch, mlir::Type type);

  Dialects &dialects;
  /// Whether a branch of some name can pass a value of some type, for the
  /// dialects without a model.
  llvm::DenseMap<std::pair<mlir::OperationName, mlir::Type>, bool> verified;
};

/// Appends the first `counts[0]` of `values` to the operands that `branch`
/// passes to its first successor, and so on.
void appendSuccessorOperands(Dialects &dialects, mlir::Operation *branch,
                             llvm::ArrayRef<mlir::Value> values,
                             llvm::ArrayRef<uint32_t> counts);

// `BranchOpInterface` appends to one edge at a time, and each time shifts the
// later operands and interns a new list of sizes. That takes quadratic time in
// a wide switch. So the models of dialects use the functions below, which write
// all of a branch's operands at once.

/// Does what `appendSuccessorOperands` does, for a branch whose operands are a
/// selector and then a group for each successor. `sizes` has the sizes of the
/// groups, and is updated.
void growOperandGroups(mlir::Operation *branch,
                       llvm::MutableArrayRef<int32_t> sizes,
                       llvm::ArrayRef<mlir::Value> values,
                       llvm::ArrayRef<uint32_t> counts);

template <typename ConditionalOp>
void growConditional(ConditionalOp op, llvm::ArrayRef<mlir::Value> values,
                     llvm::ArrayRef<uint32_t> counts) {
  llvm::MutableArrayRef<int32_t> sizes = op.getProperties().operandSegmentSizes;
  growOperandGroups(op, sizes.drop_front(), values, counts);
}

template <typename SwitchOp>
void growSwitch(SwitchOp op, llvm::ArrayRef<mlir::Value> values,
                llvm::ArrayRef<uint32_t> counts) {
  auto &segments = op.getProperties().operandSegmentSizes;
  llvm::SmallVector<int32_t> sizes = {segments[1]};
  llvm::append_range(sizes, op.getCaseOperandSegments());
  growOperandGroups(op, sizes, values, counts);
  segments[1] = sizes.front();
  segments[2] = static_cast<int32_t>(op->getNumOperands()) - 1 - segments[1];
  op.setCaseOperandSegments(llvm::ArrayRef(sizes).drop_front());
}

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_BRANCHES_H
