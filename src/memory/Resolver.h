// Follows an allocation's address through any chain of views, which are derived
// addresses such as casts and GEPs, and turns each use into an offset and a
// size. It changes no IR.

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

  /// Finds the uses of `allocation`, which has just been reset. Stores of its
  /// address, and selects or branches on it, are only listed: the caller
  /// decides whether they keep it in memory.
  Refusal resolve(Allocation &allocation, bool maySplit);

  /// Adds the uses of `value`, which is known to be `address` of `allocation`.
  Refusal resolveMore(Allocation &allocation, mlir::Value value,
                      Address address);

  /// Refuses `allocation` if its uses, taken together, depend on a data layout
  /// that the module does not give.
  static Refusal checkLayout(const Allocation &allocation);

  // The functions below are for the dialect models and for `HookChecker`.

  Allocation &getAllocation() { return *current; }

  /// Notes that the results of `op` point to `address`, and queues their uses.
  /// `op` is erased if the allocation is promoted.
  void addView(mlir::Operation *op, Address address);

  /// Queues `use`, but not the other uses of its value.
  void addUse(mlir::OpOperand &use, Address address) {
    steps.push_back({&use, address, Extent::OneUse});
  }

  /// Records `use` as an access to `size` bytes or elements at `offset`.
  /// Refuses the allocation if that range is out of its bounds.
  Refusal addAccess(Use use, int64_t offset, uint64_t size);

  /// Returns the refusal for an access by `op` to `address`, whose offset is
  /// unknown.
  static Refusal refuseUnknown(mlir::Operation *op, Address address);

  /// Returns the value of an integer constant, sign-extended. If `value` is not
  /// a constant, returns nothing, and sets `dependsOnLoad` if `value` is loaded
  /// from memory, since promotion may then make it a constant.
  std::optional<int64_t> getConstant(mlir::Value value, bool &dependsOnLoad);

private:
  /// Which uses a step covers, from its own on to the end of the use list.
  enum class Extent : uint8_t { OneUse, All, AllButCopies, Copies };
  struct Step {
    mlir::OpOperand *use;
    Address address;
    Extent extent;
  };

  void addUsesOf(mlir::Value value, Address address);
  Refusal takeStep();
  Refusal resolveUse(mlir::OpOperand &use, Address address,
                     const OpClass &opClass);

  Dialects &dialects;
  HookChecker hookChecker;
  Allocation *current = nullptr;
  llvm::SmallVector<Step, 8> steps;
  /// The steps over copies and fills, which are taken once `steps` is empty.
  llvm::SmallVector<Step, 2> copySteps;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_RESOLVER_H
