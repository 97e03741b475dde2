// Finds out which types a branch can pass to its successors, and appends
// operands to branches. The types come from the description of the branch's
// dialect in src/dialects/ or, if there is none, from the branch's verifier.

#include "src/memory/Branches.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace slotbench;

/// Returns whether `branch` can pass a value of `type`. No interface says so,
/// so this verifies a copy of `branch` that passes one more value to each
/// successor. Verifiers look at an op's parents, so the copy is put in
/// temporary blocks of the same region.
static bool verifiesWith(Operation *branch, Type type) {
  Region &region = *branch->getParentRegion();
  Location location = branch->getLoc();
  OpBuilder builder(branch->getContext());
  SmallVector<Block *> blocks = {
      builder.createBlock(&region, region.end(), type, location)};
  auto copy = cast<BranchOpInterface>(builder.cloneWithoutRegions(*branch));
  for (auto [index, successor] : llvm::enumerate(branch->getSuccessors())) {
    Block *target = builder.createBlock(&region, region.end());
    blocks.push_back(target);
    for (Type argumentType : successor->getArgumentTypes())
      target->addArgument(argumentType, location);
    target->addArgument(type, location);
    // A verifier may ask for the op that a successor starts with.
    if (!successor->empty() && successor->front().getNumSuccessors() == 0)
      builder.cloneWithoutRegions(successor->front());
    copy->setSuccessor(target, index);
    copy.getSuccessorOperands(index).append(blocks.front()->getArgument(0));
  }

  uint64_t thread = llvm::get_threadid();
  ScopedDiagnosticHandler ignoreOurs(branch->getContext(), [=](Diagnostic &) {
    return success(llvm::get_threadid() == thread);
  });
  bool isValid = succeeded(copy->getName().verifyInvariants(copy));
  for (Block *block : blocks)
    block->erase();
  return isValid;
}

bool MergeChecker::canCarry(Operation *branch, Type type) {
  auto [entry, isNew] = verified.try_emplace({branch->getName(), type});
  if (isNew)
    entry->second = verifiesWith(branch, type);
  return entry->second;
}

Refusal MergeChecker::check(Block *block, Type type) {
  OperationName accepted = block->getParentOp()->getName();
  for (Operation *branch : block->getUsers()) {
    if (std::exchange(accepted, branch->getName()) == branch->getName())
      continue;
    const OpClass &opClass = dialects.classOf(branch);
    if (!opClass.isBranch)
      return {branch, "this terminator cannot pass its value to a successor"};
    std::optional<bool> known;
    if (opClass.dialect)
      known = opClass.dialect->canBranchWith(type);
    if (!(known ? *known : canCarry(branch, type)))
      return {branch, "this branch cannot pass a value of its type"};
  }
  return {};
}

void slotbench::growOperandGroups(Operation *branch,
                                  MutableArrayRef<int32_t> sizes,
                                  ArrayRef<Value> values,
                                  ArrayRef<uint32_t> counts) {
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

void slotbench::appendSuccessorOperands(Dialects &dialects, Operation *branch,
                                        ArrayRef<Value> values,
                                        ArrayRef<uint32_t> counts) {
  DialectModel *model = dialects.classOf(branch).dialect;
  if (model &&
      succeeded(model->appendSuccessorOperands(branch, values, counts)))
    return;
  for (auto [successor, count] : llvm::enumerate(counts)) {
    if (count > 0)
      cast<BranchOpInterface>(branch).getSuccessorOperands(successor).append(
          values.take_front(count));
    values = values.drop_front(count);
  }
}
