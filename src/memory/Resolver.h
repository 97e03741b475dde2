// Follows an allocation's address through any chain of views, and turns each
// use into an offset and a size. It changes no IR.

#ifndef SLOTBENCH_MEMORY_RESOLVER_H
#define SLOTBENCH_MEMORY_RESOLVER_H

#include "src/memory/DialectModel.h"
#include "src/memory/Hooks.h"

namespace slotbench {

/// The slots that `allocator` has for promotion.
llvm::SmallVector<mlir::MemorySlot, 1> getSlots(mlir::Operation *allocator,
                                                Dialects &dialects);

class Resolver {
public:
  explicit Resolver(Dialects &dialects)
      : dialects(dialects), hookChecker(dialects, *this) {}

  /// Fills in `allocation`, which has just been reset. Its address stores and
  /// its choices are left for the caller to judge.
  Refusal resolve(Allocation &allocation, bool maySplit);

  /// Adds the uses of `value`, which is known to be `address` of `allocation`.
  Refusal resolveMore(Allocation &allocation, mlir::Value value,
                      Address address);

  /// Checks what only all the uses of `allocation` together can show.
  static Refusal checkLayout(const Allocation &allocation);

  // For the models of dialects, and for hooks.

  Allocation &getAllocation() { return *current; }

  /// The results of `op` point to `address`, and `op` goes with the allocation.
  void addView(mlir::Operation *op, Address address);

  /// Resolves this one use, though its value has others.
  void addUse(mlir::OpOperand &use, Address address) {
    steps.push_back({&use, address, /*followsList=*/false});
  }

  /// Adds `use` at `offset`, unless that is out of bounds or the allocation may
  /// not be split as it would need.
  Refusal addAccess(Use use, int64_t offset, uint64_t size);

  /// Why `op` cannot access the unknown `address`.
  static Refusal refuseUnknown(mlir::Operation *op, Address address);

  /// The value of an integer constant, sign-extended. Otherwise, sets
  /// `dependsOnLoad` if promotion could still make it one.
  std::optional<int64_t> getConstant(mlir::Value value, bool &dependsOnLoad);

private:
  struct Step {
    mlir::OpOperand *use;
    Address address;
    /// Whether the uses that follow it in its value's list are meant too.
    bool followsList;
  };

  void addUsesOf(mlir::Value value, Address address);
  Refusal resolveUse(mlir::OpOperand &use, Address address);

  Dialects &dialects;
  HookChecker hookChecker;
  Allocation *current = nullptr;
  llvm::SmallVector<Step, 8> steps;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_RESOLVER_H
