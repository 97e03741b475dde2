// Describes the ops of the LLVM dialect to the promoters: which ops allocate,
// access or derive addresses, and how branches gain operands. The folder llvm/
// has the code for sizes, offsets and conversions.

#include "src/dialects/Dialects.h"
#include "src/dialects/llvm/Memory.h"
#include "src/memory/Branches.h"
#include "src/memory/Regions.h"
#include "src/memory/Resolver.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;

/// Returns the object that knows sizes and offsets for the allocation that
/// `resolver` is analysing. Call this only for an address with a known offset:
/// any other may belong to an allocation of another dialect.
static Memory &getMemory(Resolver &resolver) {
  return *static_cast<Memory *>(resolver.getAllocation().model);
}

static std::optional<int64_t> getConstant(Value value, Address &address,
                                          Resolver &resolver) {
  if (std::optional<int64_t> constant = getIntegerConstant(value))
    return constant;
  return resolver.getConstant(value, address.dependsOnLoad);
}

/// Adds an access of `size` bytes. If the allocation may not be split, the
/// access must not be volatile, and must cover the whole of an aggregate.
static Refusal addAccess(Use use, Address address, uint64_t size,
                         Resolver &resolver) {
  Allocation &allocation = resolver.getAllocation();
  Operation *op = use.getOp();
  if (use.isPinned && (!allocation.maySplit || size == 0))
    return {op, "this access is volatile"};
  if (allocation.maySplit)
    return resolver.addAccess(use, address.offset, size);
  if (Refusal refusal = resolver.addAccess(use, address.offset, size))
    return refusal;
  TypeLayout declared =
      getMemory(resolver).getLayout().get(allocation.slot.elemType);
  if (!declared.isSized && use.type != allocation.slot.elemType)
    return {op, "this op works on its bytes, and its type has no fixed size"};
  if (declared.facts.isAggregate && size != declared.size)
    return {op, "this op accesses only a part of it"};
  return {};
}

static Refusal addTypedAccess(OpOperand &operand, UseKind kind, Type type,
                              bool isVolatile, Address address,
                              Resolver &resolver) {
  Operation *op = operand.getOwner();
  if (!address.isKnown())
    return Resolver::refuseUnknown(op, address);
  Allocation &allocation = resolver.getAllocation();
  Layout &layout = getMemory(resolver).getLayout();
  TypeLayout accessed = layout.get(type);
  if (!accessed.isSized && type != allocation.slot.elemType)
    return {op, "the type of this access has no fixed size"};
  if (!layout.isComplete()) {
    if (!accessed.isCertain())
      allocation.needsLayout = op;
    if (!startsWith(address.pointee, type))
      allocation.ignoresType = op;
  }
  return addAccess(Use{.operand = &operand,
                       .type = type,
                       .kind = kind,
                       .isPinned = isVolatile},
                   address, accessed.size, resolver);
}

/// Adds the access of a memcpy, memmove or memset, or of an inline form of one.
template <typename Op>
static Refusal addRangeAccess(Op op, OpOperand &operand, UseKind kind,
                              Address address, Resolver &resolver) {
  if (!address.isKnown())
    return Resolver::refuseUnknown(op, address);
  Allocation &allocation = resolver.getAllocation();
  allocation.ignoresType = op;
  std::optional<int64_t> length;
  if constexpr (std::is_same_v<decltype(op.getLen()), APInt>)
    length = op.getLen().trySExtValue();
  else
    length = getConstant(op.getLen(), address, resolver);
  // If the length is loaded from a slot, promoting that slot may make it a
  // constant, so the allocation is refused for now and tried again later.
  if (!length && (!allocation.maySplit || address.dependsOnLoad))
    return {op, "the length of this access is not a constant",
            address.dependsOnLoad};
  auto alloca = dyn_cast<LLVM::AllocaOp>(allocation.allocator);
  if (!length && getMemory(resolver).getSize(alloca) != allocation.size)
    return {op, "the length of this access is not a constant"};
  return addAccess(Use{.operand = &operand,
                       .kind = kind,
                       .isPinned = !length || op.getIsVolatile()},
                   address, length.value_or(allocation.size - address.offset),
                   resolver);
}

static Refusal addOffset(LLVM::GEPOp op, Address address, Resolver &resolver) {
  if (!isa<LLVM::LLVMPointerType>(op.getType()))
    return {op};
  Address inner = address;
  if (address.isKnown()) {
    bool needsLayout = false;
    Address found = getMemory(resolver).addIndices(
        op, address, needsLayout,
        [&](Value index) { return getConstant(index, inner, resolver); });
    inner.offset = found.offset;
    inner.pointee = found.pointee;
    if (needsLayout)
      resolver.getAllocation().needsLayout = op;
  }
  resolver.addView(op, inner);
  return {};
}

static Refusal addMarker(OpOperand &use, UseKind kind, Address address,
                         Resolver &resolver) {
  if (address.offset == 0)
    return resolver.addAccess(Use{&use, Type(), kind}, 0,
                              resolver.getAllocation().size);
  resolver.addView(use.getOwner(), address);
  return {};
}

/// `llvm.intr.invariant.end` takes a token and an address. Its use of the token
/// marks it to be erased with the allocation. For its use of the address, it is
/// enough to check that the matching `invariant.start` has the same address.
static Refusal addInvariantEnd(LLVM::InvariantEndOp op, OpOperand &use,
                               Resolver &resolver) {
  auto start = op.getStart().getDefiningOp<LLVM::InvariantStartOp>();
  if (use.getOperandNumber() == 0)
    resolver.addView(op, {});
  else if (!start || start.getPtr() != use.get())
    return {op};
  return {};
}

/// Returns whether `op` gives the address of its variable and not its value, as
/// it does if its expression has a DW_OP_deref.
static bool loadsVariable(LLVM::DbgValueOp op) {
  return llvm::any_of(op.getLocationExpr().getOperations(), [](auto element) {
    return element.getOpcode() == llvm::dwarf::DW_OP_deref;
  });
}

template <typename Op>
static OpClass getAccessClass(OpKind kind) {
  return {kind, offsetof(typename Op::Properties, volatile_)};
}

namespace {

class LLVMModel final : public DialectModel {
public:
  OpClass classify(TypeID op) const override {
    if (op == TypeID::get<LLVM::LoadOp>())
      return getAccessClass<LLVM::LoadOp>(OpKind::Load);
    if (op == TypeID::get<LLVM::StoreOp>())
      return getAccessClass<LLVM::StoreOp>(OpKind::Store);
    if (op == TypeID::get<LLVM::AllocaOp>())
      return {OpKind::Allocator};
    if (op == TypeID::get<LLVM::LifetimeStartOp>())
      return {OpKind::LifetimeStart};
    if (op == TypeID::get<LLVM::LifetimeEndOp>())
      return {OpKind::LifetimeEnd};
    if (op == TypeID::get<LLVM::DbgDeclareOp>())
      return {OpKind::Declaration};
    if (isAnyOf<LLVM::MemcpyOp, LLVM::MemcpyInlineOp, LLVM::MemmoveOp,
                LLVM::MemsetOp, LLVM::MemsetInlineOp>(op))
      return {OpKind::OtherAccess};
    return {.capturesAddresses = isAnyOf<LLVM::CallOp, LLVM::InvokeOp>(op)};
  }

  std::optional<Refusal> resolveUse(OpOperand &use, Address address,
                                    Resolver &resolver) override;

  Type getDeclaredType(Operation *allocator) const override {
    return cast<LLVM::AllocaOp>(allocator).getProperties().elem_type.getValue();
  }

  const char *checkAllocator(Operation *allocator, bool) const override {
    // Outside an entry block an alloca may run many times, and allocate anew
    // each time.
    if (!allocator->getBlock()->isEntryBlock())
      return "its dialect does not offer it for promotion, as it is not in an "
             "entry block";
    auto type = cast<LLVM::LLVMPointerType>(allocator->getResult(0).getType());
    return type.getAddressSpace() == kWorkgroupSpace ? kSharedMemory : nullptr;
  }

  bool isFilledBy(Operation *allocator, Type type) override {
    Layout &layout = getMemoryModel(allocator->getResult(0))->getLayout();
    TypeLayout declared = layout.get(getDeclaredType(allocator));
    if (!declared.facts.isAggregate || declared.hasNonIntegralPointer)
      return false;
    TypeLayout accessed = layout.get(type);
    return accessed.isSized && !accessed.facts.isAggregate &&
           accessed.size == declared.size &&
           (layout.isComplete() ||
            (accessed.isCertain() && declared.isCertain()));
  }

  Memory *getMemoryModel(Value address) override {
    if (!isa<LLVM::LLVMPointerType>(address.getType()))
      return nullptr;
    Operation *parent = address.getParentBlock()->getParentOp();
    if (parent == lastFunction.first)
      return lastFunction.second;
    Operation *scope = getLayoutScope(parent);
    std::unique_ptr<Memory> &memory = memories[scope];
    if (!memory)
      memory = std::make_unique<Memory>(scope);
    if (isa<LLVM::LLVMFuncOp>(parent))
      lastFunction = {parent, memory.get()};
    return memory.get();
  }

  bool isPlainDeclaration(Operation *declaration) const override {
    auto operations =
        cast<LLVM::DbgDeclareOp>(declaration).getLocationExpr().getOperations();
    return operations.empty();
  }

  void describe(Editor &editor, Operation *record, Attribute expression,
                Value value) const override {
    auto &properties =
        editor.create<LLVM::DbgValueOp>(record->getLoc(), {}, value)
            .getProperties();
    llvm::TypeSwitch<Operation *>(record)
        .Case<LLVM::DbgDeclareOp, LLVM::DbgValueOp>([&](auto op) {
          properties.varInfo = op.getProperties().varInfo;
          properties.locationExpr =
              expression ? cast<LLVM::DIExpressionAttr>(expression)
                         : op.getProperties().locationExpr;
        });
  }

  std::optional<bool> canBranchWith(Type type) const override {
    return type.isSignlessInteger() || isa<LLVM::LLVMPointerType>(type) ||
           LLVM::isCompatibleType(type);
  }

  LogicalResult
  appendSuccessorOperands(Operation *branch, ArrayRef<Value> values,
                          ArrayRef<uint32_t> counts) const override {
    if (isa<LLVM::BrOp>(branch)) {
      appendOperands(branch, values);
    } else if (auto conditional = dyn_cast<LLVM::CondBrOp>(branch)) {
      growConditional(conditional, values, counts);
    } else if (auto choice = dyn_cast<LLVM::SwitchOp>(branch)) {
      growSwitch(choice, values, counts);
    } else if (auto indirect = dyn_cast<LLVM::IndirectBrOp>(branch)) {
      SmallVector<int32_t> sizes(indirect.getIndbrOperandSegments());
      growOperandGroups(indirect, sizes, values, counts);
      indirect.setIndbrOperandSegments(sizes);
    } else {
      return failure();
    }
    return success();
  }

  bool staysFirst(Operation *op) const override {
    return isa<LLVM::LandingpadOp>(op);
  }

private:
  /// A memory model for each op that sets a data layout.
  llvm::SmallDenseMap<Operation *, std::unique_ptr<Memory>, 2> memories;
  /// The function that was last asked about, and its memory model. Other ops
  /// are not cached, since promotion may replace them.
  std::pair<Operation *, Memory *> lastFunction = {};
};

} // namespace

std::optional<Refusal> LLVMModel::resolveUse(OpOperand &use, Address address,
                                             Resolver &resolver) {
  Allocation &allocation = resolver.getAllocation();
  bool isFirst = use.getOperandNumber() == 0;
  auto view = [&](Operation *op, Address inner) {
    resolver.addView(op, inner);
    return Refusal();
  };
  return llvm::TypeSwitch<Operation *, std::optional<Refusal>>(use.getOwner())
      .Case([&](LLVM::LoadOp op) {
        return addTypedAccess(use, UseKind::Load, op.getType(),
                              op.getVolatile_(), address, resolver);
      })
      .Case([&](LLVM::StoreOp op) {
        if (!isFirst)
          return addTypedAccess(use, UseKind::Store, op.getValue().getType(),
                                op.getVolatile_(), address, resolver);
        allocation.addressStores.push_back({&use, address});
        return Refusal();
      })
      .Case([&](LLVM::GEPOp op) { return addOffset(op, address, resolver); })

      .Case([&](LLVM::LifetimeStartOp) {
        return addMarker(use, UseKind::LifetimeStart, address, resolver);
      })
      .Case([&](LLVM::LifetimeEndOp) {
        return addMarker(use, UseKind::LifetimeEnd, address, resolver);
      })
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp, LLVM::MemcpyInlineOp>(
          [&](auto op) {
            return addRangeAccess(op, use,
                                  isFirst ? UseKind::CopyIn : UseKind::CopyOut,
                                  address, resolver);
          })
      .Case<LLVM::MemsetOp, LLVM::MemsetInlineOp>([&](auto op) {
        return addRangeAccess(op, use, UseKind::Fill, address, resolver);
      })
      .Case<LLVM::DbgDeclareOp, LLVM::DbgValueOp>([&](Operation *op) {
        auto value = dyn_cast<LLVM::DbgValueOp>(op);
        if (!value || loadsVariable(value) || !address.isKnown())
          allocation.variables.push_back({&use, address});
        return Refusal();
      })
      .Case<LLVM::BitcastOp, LLVM::AddrSpaceCastOp,
            LLVM::LaunderInvariantGroupOp, LLVM::StripInvariantGroupOp>(
          [&](Operation *op) {
            return isa<LLVM::LLVMPointerType>(op->getResult(0).getType())
                       ? view(op, address)
                       : Refusal{op};
          })
      .Case([&](LLVM::InvariantStartOp op) {
        return view(op, {.offset = Address::kUnknown});
      })
      .Case([&](LLVM::InvariantEndOp op) {
        return addInvariantEnd(op, use, resolver);
      })
      .Case<LLVM::SelectOp, LLVM::BrOp, LLVM::CondBrOp, LLVM::SwitchOp>(
          [&](Operation *op) {
            if (!allocation.maySplit || !address.isKnown())
              return Refusal{op, kChoosesAddress};
            allocation.choices.push_back(&use);
            return Refusal();
          })
      .Default([](Operation *) { return std::nullopt; });
}

std::unique_ptr<DialectModel> slotbench::createLLVMModel() {
  return std::make_unique<LLVMModel>();
}
