// A slot on its way through promotion, as all variants see it.

#ifndef SLOTBENCH_PROMOTE_SLOT_H
#define SLOTBENCH_PROMOTE_SLOT_H

#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "llvm/ADT/TinyPtrVector.h"

#include <memory>
#include <vector>

namespace slotbench {

/// Why a slot stays, and the op that keeps it. False if there is no reason.
struct Refusal {
  mlir::Operation *blocker = nullptr;
  const char *reason = nullptr;

  explicit operator bool() const { return blocker; }
};

/// An op that uses the slot's address, or something made from it, and is
/// rewritten by its dialect's hooks.
struct HookedUser {
  mlir::Operation *op;
  llvm::SmallPtrSet<mlir::OpOperand *, 2> blockingUses;
  /// The slot as it names it, which may be through a view.
  mlir::MemorySlot seen;
  /// Whether it needs the slot's value, as a partial store does too.
  bool reads = false;
  bool writes = false;
  /// Whether it wants to see each value that is written to the slot.
  bool observes = false;

  bool accessesSlot() const { return reads || writes; }
};

/// The state that only a slot with hooked users needs.
struct SlotHooks {
  std::vector<HookedUser> users;
  const mlir::DataLayout *layout = nullptr;
  /// The users that observe, such as debug declarations.
  llvm::SmallVector<mlir::PromotableOpInterface, 1> observers;
  /// Each write and its value, kept only if there are observers.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Value>> written;
  /// Ops that go once nothing refers to them any more.
  llvm::SmallVector<mlir::Operation *> doomed;
};

struct Slot : mlir::MemorySlot {
  mlir::PromotableAllocationOpInterface allocator;
  /// Null if every use is direct.
  std::unique_ptr<SlotHooks> hooks;
  /// The debug declarations that need no hook; see DirectUse.h.
  llvm::TinyPtrVector<mlir::Operation *> declarations;
  /// Null until something needs it.
  mlir::Value defaultValue;
};

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_SLOT_H
