// Slots, accesses and views of dialects that have no model here. They are
// promoted by the *hooks* of MLIR's memory-slot interfaces, under MLIR's
// contract. An allocation with a hooked user is never split or converted.

#ifndef SLOTBENCH_MEMORY_HOOKS_H
#define SLOTBENCH_MEMORY_HOOKS_H

#include "src/memory/DialectModel.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace slotbench {

/// A view of the slot that an op's hooks describe (MLIR 23 and later).
struct Alias {
  mlir::MemorySlot slot;
  /// The operand by which its op takes `parent`.
  mlir::OpOperand *source;
  mlir::MemorySlot parent;
  uint32_t parentAlias;
};

struct HookedUser {
  mlir::Operation *op;
  llvm::SmallPtrSet<mlir::OpOperand *, 2> blockingUses;
  /// The slot under the address by which the op knows it.
  mlir::MemorySlot seen;
  uint32_t alias;
  /// `Load` or `Store` for such an op of a modelled dialect behind an alias.
  OpKind directKind = OpKind::None;
  /// Whether it is given the slot's value, in the order of the accesses.
  bool isAccess = false;
  bool loads = false, stores = false;
  /// Whether it may use the slot's value. A store to part of the slot does, and
  /// no hook says which stores those are.
  bool reads = false;
  /// Whether it wants to see each value that is written to the slot.
  bool observes = false;
};

struct Hooks {
  const mlir::DataLayout *layout;
  std::vector<HookedUser> users;
  llvm::SmallVector<Alias, 0> aliases;

  // Filled in while rewriting.

  /// Holds the allocator's default value, once something needs it.
  mlir::Operation *defaultHolder = nullptr;
  /// Whether the allocator built that value, rather than name an old one.
  bool builtDefault = false;
  bool isObserved = false;
  /// If it is observed: each write, and an op that holds the written value.
  llvm::SmallVector<std::pair<mlir::Operation *, mlir::Operation *>, 0> writes;
  /// Ops that go once the observers have seen them.
  llvm::SmallVector<mlir::Operation *, 2> removed;

  /// Builds the value of `alias` from that of the slot.
  mlir::Value project(uint32_t alias, mlir::Value value,
                      mlir::OpBuilder &builder) const;

  /// Builds the value of the slot after `user`, which stores, from that before.
  mlir::Value getStored(const HookedUser &user, mlir::Value before,
                        mlir::OpBuilder &builder) const;

  /// Finds out which users that do not load also ignore the slot's value, by
  /// building their results aside. Returns whether there were any.
  bool dropNeedlessReads();
};

/// The data layouts that hooks take, by the op that sets each.
class DataLayouts {
public:
  const mlir::DataLayout &getAt(mlir::Operation *op);

private:
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<mlir::DataLayout>> layouts;
};

/// The closest op around `op`, or `op` itself, that may set a data layout.
mlir::Operation *getLayoutScope(mlir::Operation *op);

/// Asks the hooks of an allocation's users whether they can go. It is the part
/// of the resolver that serves dialects without a model.
class HookChecker {
public:
  HookChecker(Dialects &dialects, Resolver &resolver)
      : dialects(dialects), resolver(resolver) {}

  void reset();
  void addHooks(Allocation &allocation);

  /// Must `use`, by an op of a modelled dialect, be left to this class?
  bool needsHooks(const Allocation &allocation, mlir::OpOperand &use,
                  Address address) {
    return address.alias != Address::kNoAlias &&
           accessesAlias(allocation, use, address);
  }

  Refusal addUse(Allocation &allocation, mlir::OpOperand &use, Address address);

  /// Asks a user that has gained a use, and gives the resolver the uses that
  /// must go with it. Returns false, and adds the accesses, if none is left.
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
  /// Users go by their index in the allocation's hooks.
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
