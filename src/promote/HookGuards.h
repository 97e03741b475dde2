// What the memory-slot interfaces do not say about the LLVM and memref
// dialects. Their hooks in MLIR 22 accept some accesses and then crash on them
// or rewrite them wrongly; each kind is refused or mended here, for all
// variants. Ops of other dialects pass through untouched.

#ifndef SLOTBENCH_PROMOTE_HOOKGUARDS_H
#define SLOTBENCH_PROMOTE_HOOKGUARDS_H

#include "src/promote/Slot.h"

namespace slotbench {

/// Refuses a buffer whose number of elements has wrapped around to one.
Refusal guardAllocation(const Slot &slot);

/// Refuses the commonest blockers, for which no hook needs to be asked.
Refusal refuseAtSight(mlir::OpOperand &use);

/// The hooks of a memset or memcpy know a slot by its own address alone, and
/// would drop an access through a view of it. So they are given that view.
mlir::MemorySlot getSlotAsSeenBy(const Slot &slot, const HookedUser &user);

/// Refuses an access that its hooks would get wrong. Call it before them.
Refusal guardAccess(const Slot &slot, const HookedUser &user);

/// Bytes that are copied into a slot and out again must all survive, and a
/// value of a padded type drops some. Returns an array of bytes for such a
/// slot, and its own type for any other.
mlir::Type getTypeKeepingPadding(const Slot &slot);

/// Adds the uses that must go if `op` goes, and that its hook does not report.
void addOverlookedUses(mlir::Operation *op,
                       llvm::SmallVectorImpl<mlir::OpOperand *> &uses);

/// Is `op`, which writes to `slot`, known to leave none of the old value?
bool overwritesWholeSlot(const Slot &slot, mlir::Operation *op);

/// Can `branch` pass a value of `type`?
bool canCarry(mlir::Operation *branch, mlir::Type type);

/// If `helper` is a load or store that a hook made of the copy `original`,
/// lowers its alignment to what the copy promised.
void mendAlignment(mlir::Operation *original, mlir::Operation *helper);

/// Places `builder` as early in `block` as an op may stand.
void setInsertionPointToTop(mlir::OpBuilder &builder, mlir::Block *block);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_HOOKGUARDS_H
