// Removes the uses of slots that are known to be promotable. It cannot fail.
//
// A variant decides which value reaches each access, and calls in this order:
// `begin`; one of the rewrites for every access, each after those that dominate
// it; `removeOtherUsers`; `announceArgument` for each new block argument, once
// no load is left; and `complete`. In that order, a load that feeds a store has
// been replaced by the time the store is looked at.

#ifndef SLOTBENCH_PROMOTE_ACCESSREWRITER_H
#define SLOTBENCH_PROMOTE_ACCESSREWRITER_H

#include "src/promote/OpBin.h"
#include "src/promote/Slot.h"

namespace slotbench {

class AccessRewriter {
public:
  /// Erased ops go to `bin`, if there is one.
  explicit AccessRewriter(mlir::RewriterBase &rewriter, OpBin *bin = nullptr)
      : rewriter(rewriter), bin(bin),
        notifies(rewriter.getListener() != nullptr) {}

  void begin(Slot &slot);

  /// What `slot` holds before any write.
  mlir::Value getDefault(Slot &slot);

  /// Erases a direct use, or any other op without uses.
  void erase(mlir::Operation *op) {
    if (notifies)
      rewriter.eraseOp(op);
    else if (bin)
      bin->add(op);
    else
      op->erase();
  }

  void replaceLoad(mlir::Operation *load, mlir::Value reaching) {
    if (notifies)
      rewriter.replaceAllUsesWith(load->getResult(0), reaching);
    else
      load->getResult(0).replaceAllUsesWith(reaching);
    erase(load);
  }

  /// Removes a direct store in reachable code, and returns its value.
  mlir::Value takeStore(Slot &slot, mlir::Operation *store);

  /// Rewrites an access through its hooks, and returns what it writes, if it
  /// does and is reachable. `reaching` may be null where the slot is undefined
  /// or not read.
  mlir::Value rewriteHooked(Slot &slot, HookedUser &user, mlir::Value reaching,
                            bool isReachable);

  /// The ops that the last `rewriteHooked` left in place of its access.
  llvm::ArrayRef<mlir::Operation *> getHelpers() const { return helpers; }

  /// Rewrites markers, views and debug declarations.
  void removeOtherUsers(Slot &slot);

  void announceArgument(Slot &slot, mlir::BlockArgument argument);

  /// Returns the allocator that holds the other slots, or null.
  mlir::PromotableAllocationOpInterface complete(Slot &slot);

private:
  /// Adds a debug record of `value` for each of the slot's declarations.
  void describeHere(const Slot &slot, mlir::Value value);

  mlir::RewriterBase &rewriter;
  OpBin *bin;
  /// Without a listener, going around the rewriter saves a virtual call for
  /// each use.
  bool notifies;
  llvm::SmallVector<mlir::Operation *> helpers;
};

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_ACCESSREWRITER_H
