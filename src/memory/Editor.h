// Makes every change to the IR, and tells the caller's listener of it. If there
// is no listener it does not use MLIR's rewriter, which costs a virtual call
// for each replaced use.

#ifndef SLOTBENCH_MEMORY_EDITOR_H
#define SLOTBENCH_MEMORY_EDITOR_H

#include "src/memory/BatchedFree.h"
#include "src/memory/Release.h"

#include "mlir/IR/PatternMatch.h"

namespace slotbench {

class Editor {
public:
  Editor(mlir::MLIRContext *context, mlir::OpBuilder::Listener *listener,
         BatchedFree *batchedFree = nullptr)
      : builder(context, listener), batchedFree(batchedFree),
        notifies(listener != nullptr) {}

  /// Inserts an op with default properties. `Op::create` takes twice as long,
  /// as it looks the op's name up as a string and fills an `OperationState`.
  template <typename Op>
  Op create(mlir::Location location, mlir::TypeRange results,
            mlir::ValueRange operands) {
    return llvm::cast<Op>(
        create(mlir::TypeID::get<Op>(), location, results, operands));
  }

  /// Notes that the op of `value` has no other effect, so that
  /// `eraseUnusedHelpers` erases it if `value` ends up unused. Returns `value`.
  mlir::Value addHelper(mlir::Value value) {
    helpers.push_back(value.getDefiningOp());
    return value;
  }
  void eraseUnusedHelpers();

  /// Creates a temporary op whose result stands for a value that does not exist
  /// yet.
  mlir::Operation *createPlaceholder(mlir::Location location, mlir::Type type);

  /// Creates a temporary op with `value` as its operand. If `value` is replaced
  /// later, the op then has the replacement.
  mlir::Operation *hold(mlir::Value value);
  /// Erases an op made by `hold`, and returns the value that it has now.
  mlir::Value release(mlir::Operation *holder);

  /// Erases `op`, which must have no uses.
  void erase(mlir::Operation *op) {
    if (notifies)
      builder.eraseOp(op);
    else if (batchedFree)
      batchedFree->add(op);
    else
      op->erase();
  }

  /// Replaces the one result of `op`, and erases `op`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void replace(mlir::Operation *op,
                                            mlir::Value value) {
    if (notifies)
      builder.replaceAllOpUsesWith(op, value);
    else
      op->getResult(0).replaceAllUsesWith(value);
    erase(op);
  }

  void setOperand(mlir::OpOperand &operand, mlir::Value value) {
    operand.set(value);
    notifyModified(operand.getOwner());
  }

  mlir::BlockArgument addArgument(mlir::Block *block, mlir::Type type,
                                  mlir::Location location) {
    mlir::BlockArgument argument = block->addArgument(type, location);
    if (notifies)
      notifyModified(block->getParentOp());
    return argument;
  }

  void notifyModified(mlir::Operation *op) {
    if (notifies)
      builder.finalizeOpModification(op);
  }
  /// Tells the listener that `op` is erased. Call it before an interface method
  /// that erases `op` without a rewriter.
  void notifyErased(mlir::Operation *op);

  mlir::IRRewriter builder;

private:
  mlir::Operation *create(mlir::TypeID id, mlir::Location location,
                          mlir::TypeRange results, mlir::ValueRange operands);

  BatchedFree *batchedFree;
  bool notifies;
  mlir::DictionaryAttr noAttributes;
  llvm::SmallDenseMap<mlir::TypeID,
                      std::optional<mlir::RegisteredOperationName>, 8>
      names;
  llvm::SmallVector<mlir::Operation *> helpers;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_EDITOR_H
