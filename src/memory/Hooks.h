// Slots, accesses and views (derived addresses) of dialects that have no model,
// which is our own description of a dialect in src/dialects/. They are promoted
// through the methods of MLIR's memory-slot interfaces, which we call *hooks*.
// An allocation that has such a user is never split, and keeps its type.

#ifndef SLOTBENCH_MEMORY_HOOKS_H
#define SLOTBENCH_MEMORY_HOOKS_H

#include "src/memory/DialectModel.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace slotbench {

/// A view of the slot that an op's hooks describe (MLIR 23 and later).
struct Alias {
  mlir::MemorySlot slot;
  /// The operand through which the op that makes this view uses the address of
  /// `parent`.
  mlir::OpOperand *source;
  mlir::MemorySlot parent;
  uint32_t parentAlias;
};

struct HookedUser {
  mlir::Operation *op;
  llvm::SmallPtrSet<mlir::OpOperand *, 2> blockingUses;
  /// The slot as this op sees it, with the address that the op uses.
  mlir::MemorySlot seen;
  uint32_t alias;
  /// `Load` or `Store` if the op is a plain access of a dialect with a model,
  /// made through an alias. We then rewrite it ourselves.
  OpKind directKind = OpKind::None;
  /// Whether it is rewritten as an access, in dominance order and with the
  /// slot's value at that point.
  bool isAccess = false;
  bool loads = false, stores = false;
  /// Whether the op may need the slot's current value. A store to part of the
  /// slot needs it, and no hook says which stores those are, so this starts as
  /// true for every access.
  bool reads = false;
  /// Whether it wants to see each value that is written to the slot.
  bool observes = false;
};

struct Hooks {
  const mlir::DataLayout *layout;
  std::vector<HookedUser> users;
  llvm::SmallVector<Alias, 0> aliases;

  // The fields below are filled in during the rewrite.

  /// Holds the allocator's default value, once something needs it.
  mlir::Operation *defaultHolder = nullptr;
  /// Whether the allocator created an op for that value, and did not return an
  /// existing value.
  bool builtDefault = false;
  bool isObserved = false;
  /// If some user `observes` the slot: each write, with a temporary op that
  /// holds the written value.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Operation *>, 0> writes;
  /// The ops to erase once the observing users have seen the writes.
  llvm::SmallVector<mlir::Operation *, 2> removed;

  /// Builds the value of `alias` from that of the slot.
  mlir::Value project(uint32_t alias, mlir::Value value,
                      mlir::OpBuilder &builder) const;

  /// Builds the value that the slot has after the store `user`, from the value
  /// `before` it.
  mlir::Value getStored(const HookedUser &user, mlir::Value before,
                        mlir::OpBuilder &builder) const;

  /// Clears `reads` in each user that does not load and whose stored value does
  /// not depend on the slot's old value. It finds that out by building the
  /// stored value in a scratch block. Returns whether it cleared any.
  bool dropNeedlessReads();
};

/// A cache of the data layouts that hooks are passed, by the op that sets each.
class DataLayouts {
public:
  const mlir::DataLayout &getAt(mlir::Operation *op);

private:
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<mlir::DataLayout>> layouts;
};

/// The closest op around `op`, or `op` itself, that may set a data layout.
mlir::Operation *getLayoutScope(mlir::Operation *op);

/// Asks the hooks of an allocation's users whether those users can be removed.
/// `Resolver` calls it for the ops of dialects without a model.
class HookChecker {
public:
  HookChecker(Dialects &dialects, Resolver &resolver)
      : dialects(dialects), resolver(resolver) {}

  void reset();
  void addHooks(Allocation &allocation);

  /// Returns whether `use` must be passed to `addUse`, though its op's dialect
  /// has a model. That is so for a load or a store through an alias.
  bool needsHooks(const Allocation &allocation, mlir::OpOperand &use,
                  Address address) {
    return address.alias != Address::kNoAlias &&
           accessesAlias(allocation, use, address);
  }

  Refusal addUse(Allocation &allocation, mlir::OpOperand &use, Address address);

  /// Asks the next user that has gained a use whether it can be removed, and
  /// gives the resolver the further uses that must then be removed too. If no
  /// user is left, adds the accesses to `allocation` and returns false.
  bool askNextUser(Allocation &allocation) {
    return !toAsk.empty() && askOrFinish(allocation);
  }

  Refusal getFirstRefusal() const;

private:
  bool accessesAlias(const Allocation &allocation, mlir::OpOperand &use,
                     Address address);
  bool askOrFinish(Allocation &allocation);
  Refusal ask(Hooks &hooks, HookedUser &user);
  void addAliases(Hooks &hooks, const HookedUser &user, mlir::OpOperand &use);

  Dialects &dialects;
  Resolver &resolver;
  DataLayouts layouts;
  /// The index of each user in `Hooks::users`.
  llvm::DenseMap<mlir::Operation *, uint32_t> userIndices;
  llvm::DenseMap<mlir::Value, uint32_t> aliasIndices;
  llvm::DenseSet<mlir::OpOperand *> followed;
  llvm::SmallVector<uint32_t> toAsk;
  size_t numAsked = 0;
  llvm::SmallVector<Refusal> answers;
  llvm::SmallVector<mlir::OpOperand *> newUses;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_HOOKS_H
