// The toy dialect's allocators and accesses, written to MLIR's contract.

#ifndef SLOTBENCH_TESTS_PLUGINS_TOY_SLOTOPS_H
#define SLOTBENCH_TESTS_PLUGINS_TOY_SLOTOPS_H

#include "tests/plugins/toy/Toy.h"

namespace toy {

struct CellsOp : ToyOp<CellsOp, PromotableAllocationOpInterface::Trait> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.cells"; }

  SmallVector<MemorySlot> getPromotableSlots() {
    Type held = IntegerType::get(getContext(), 32);
    return llvm::map_to_vector((*this)->getResults(), [&](Value cell) {
      return MemorySlot{cell, held};
    });
  }
  Value getDefaultValue(const MemorySlot &slot, OpBuilder &builder) {
    return ub::PoisonOp::create(builder, getLoc(), slot.elemType);
  }
  void handleBlockArgument(const MemorySlot &, BlockArgument, OpBuilder &) {}

  /// Replaces this op with one that has the other slots.
  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(const MemorySlot &slot, Value defaultValue,
                          OpBuilder &builder) {
    if (defaultValue.use_empty())
      defaultValue.getDefiningOp()->erase();
    SmallVector<Value> others((*this)->getResults());
    llvm::erase(others, slot.ptr);
    std::optional<PromotableAllocationOpInterface> rest;
    if (!others.empty()) {
      Operation *op =
          builder.create(getLoc(), (*this)->getName().getIdentifier(), {},
                         ValueRange(others).getTypes());
      for (auto [old, result] : llvm::zip_equal(others, op->getResults()))
        old.replaceAllUsesWith(result);
      rest = cast<PromotableAllocationOpInterface>(op);
    }
    erase();
    return rest;
  }
};

/// Its last operand is a cell. It loads if it has a result, and else stores.
template <typename Self>
struct AccessOp : ToyOp<Self, PromotableMemOpInterface::Trait> {
  using ToyOp<Self, PromotableMemOpInterface::Trait>::ToyOp;
  using Uses = SmallPtrSetImpl<OpOperand *>;

  bool loadsFrom(const MemorySlot &) { return (*this)->getNumResults() == 1; }
  bool storesTo(const MemorySlot &slot) { return !loadsFrom(slot); }
  Value getStored(const MemorySlot &, OpBuilder &, Value, const DataLayout &) {
    return (*this)->getOperand(0);
  }
  bool canUsesBeRemoved(const MemorySlot &, const Uses &,
                        SmallVectorImpl<OpOperand *> &, const DataLayout &) {
    return true;
  }
  DeletionKind removeBlockingUses(const MemorySlot &slot, const Uses &,
                                  OpBuilder &, Value reaching,
                                  const DataLayout &) {
    if (loadsFrom(slot))
      (*this)->getResult(0).replaceAllUsesWith(reaching);
    return DeletionKind::Delete;
  }
};

struct GetOp : AccessOp<GetOp> {
  using AccessOp::AccessOp;
  static StringRef getOperationName() { return "toy.get"; }
};

struct SetOp : AccessOp<SetOp> {
  using AccessOp::AccessOp;
  static StringRef getOperationName() { return "toy.set"; }
};

/// Keeps all bits of the old value but the lowest eight.
struct SetLowOp : AccessOp<SetLowOp> {
  using AccessOp::AccessOp;
  static StringRef getOperationName() { return "toy.set_low"; }
  Value getStored(const MemorySlot &, OpBuilder &builder, Value old,
                  const DataLayout &) {
    Value mask = arith::ConstantIntOp::create(builder, getLoc(), -256, 32);
    return arith::OrIOp::create(
        builder, getLoc(), arith::AndIOp::create(builder, getLoc(), old, mask),
        (*this)->getOperand(0));
  }
};

struct FreeOp : AccessOp<FreeOp> {
  using AccessOp::AccessOp;
  static StringRef getOperationName() { return "toy.free"; }
  bool storesTo(const MemorySlot &) { return false; }
};

struct VarOp : ToyOp<VarOp, PromotableAllocationOpInterface::Trait> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.var"; }

  SmallVector<MemorySlot> getPromotableSlots() {
    return {{(*this)->getResult(0), (*this)->getOperand(0).getType()}};
  }
  Value getDefaultValue(const MemorySlot &, OpBuilder &) {
    return (*this)->getOperand(0);
  }
  void handleBlockArgument(const MemorySlot &, BlockArgument, OpBuilder &) {}
  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(const MemorySlot &, Value defaultValue, OpBuilder &) {
    if (defaultValue != (*this)->getOperand(0))
      llvm::report_fatal_error("toy.var was handed a stale default value");
    erase();
    return std::nullopt;
  }
};

struct JumpOp
    : ToyOp<JumpOp, OpTrait::IsTerminator, OpTrait::VariadicSuccessors> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.jump"; }
};

struct PairOp : ToyOp<PairOp, DestructurableAllocationOpInterface::Trait> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.pair"; }

  SmallVector<DestructurableMemorySlot> getDestructurableSlots() {
    Builder builder(getContext());
    Type half = builder.getI32Type();
    return {{{(*this)->getResult(0), builder.getTupleType({half, half})},
             {{builder.getBoolAttr(false), half},
              {builder.getBoolAttr(true), half}}}};
  }
  DenseMap<Attribute, MemorySlot>
  destructure(const DestructurableMemorySlot &slot,
              const SmallPtrSetImpl<Attribute> &used, OpBuilder &builder,
              SmallVectorImpl<DestructurableAllocationOpInterface> &) {
    DenseMap<Attribute, MemorySlot> halves;
    for (Attribute index : used) {
      Operation *cells = builder.create(
          getLoc(), builder.getStringAttr(CellsOp::getOperationName()), {},
          slot.ptr.getType());
      halves[index] = {cells->getResult(0), slot.subelementTypes.at(index)};
    }
    return halves;
  }
  std::optional<DestructurableAllocationOpInterface>
  handleDestructuringComplete(const DestructurableMemorySlot &, OpBuilder &) {
    erase();
    return std::nullopt;
  }
};

struct HalfOp : ToyOp<HalfOp, DestructurableAccessorOpInterface::Trait> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.half"; }

  bool canRewire(const DestructurableMemorySlot &,
                 SmallPtrSetImpl<Attribute> &used,
                 SmallVectorImpl<MemorySlot> &, const DataLayout &) {
    used.insert((*this)->getAttr("second"));
    return true;
  }
  DeletionKind rewire(const DestructurableMemorySlot &,
                      DenseMap<Attribute, MemorySlot> &halves, OpBuilder &,
                      const DataLayout &) {
    (*this)->getResult(0).replaceAllUsesWith(
        halves.at((*this)->getAttr("second")).ptr);
    return DeletionKind::Delete;
  }
};

#if LLVM_VERSION_MAJOR >= 23
struct NegatedOp : ToyOp<NegatedOp, PromotableAliaserInterface::Trait,
                         PromotableOpInterface::Trait> {
  using ToyOp::ToyOp;
  using Uses = SmallPtrSetImpl<OpOperand *>;
  static StringRef getOperationName() { return "toy.negated"; }

  void getPromotableSlotAliases(OpOperand &, const MemorySlot &parent,
                                SmallVectorImpl<MemorySlot> &aliases) {
    aliases.push_back({(*this)->getResult(0), parent.elemType});
  }
  Value negate(Value value, OpBuilder &builder) {
    return arith::SubIOp::create(
        builder, getLoc(),
        arith::ConstantIntOp::create(builder, getLoc(), 0, 32), value);
  }
  Value projectSlotValueToAliasValue(OpOperand &, const MemorySlot &,
                                     const MemorySlot &, Value value,
                                     OpBuilder &builder) {
    return negate(value, builder);
  }
  Value projectAliasValueToSlotValue(OpOperand &, const MemorySlot &,
                                     const MemorySlot &, Value value, Value,
                                     OpBuilder &builder) {
    return negate(value, builder);
  }
  bool canUsesBeRemoved(const Uses &, SmallVectorImpl<OpOperand *> &more,
                        const DataLayout &) {
    llvm::append_range(more, llvm::make_pointer_range((*this)->getUses()));
    return true;
  }
  DeletionKind removeBlockingUses(const Uses &, OpBuilder &) {
    return DeletionKind::Delete;
  }
};
#endif

} // namespace toy

#endif // SLOTBENCH_TESTS_PLUGINS_TOY_SLOTOPS_H
