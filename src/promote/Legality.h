// Decides, without changing the IR, whether a slot's uses and merges allow its
// promotion. Regions.h does the same for the regions that hold its accesses.

#ifndef SLOTBENCH_PROMOTE_LEGALITY_H
#define SLOTBENCH_PROMOTE_LEGALITY_H

#include "src/promote/Slot.h"

namespace slotbench {

class UseChecker {
public:
  /// Checks that every use of `slot` can be removed, and fills in its hooks. It
  /// may give the slot another type, one that holds all of its bytes.
  Refusal check(Slot &slot);

private:
  Refusal checkUses(Slot &slot);
  Refusal addBlockingUse(Slot &slot, mlir::OpOperand &use);
  Refusal askUsers(Slot &slot);
  Refusal ask(Slot &slot, HookedUser &user);
  const mlir::DataLayout &getLayout(mlir::Operation *op);

  /// Users go by their index in the slot's hooks.
  llvm::SmallDenseMap<mlir::Operation *, unsigned, 8> userIndices;
  llvm::SmallVector<unsigned> toAsk;
  llvm::SmallVector<Refusal> answers;
  llvm::SmallVector<mlir::OpOperand *> newUses;
  /// By the op that sets the layout.
  llvm::SmallDenseMap<mlir::Operation *, std::unique_ptr<mlir::DataLayout>>
      layouts;
};

/// Checks that the order of ops means something where `slot` is allocated.
Refusal checkAllocation(const Slot &slot);

/// Checks that every edge into `block` can carry one more value of `type`.
Refusal checkMerge(mlir::Block *block, mlir::Type type);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_LEGALITY_H
