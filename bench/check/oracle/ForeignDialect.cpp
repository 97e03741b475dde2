// Implements MLIR's memory-slot interfaces for the ops of the `foreign` test
// dialect, and lowers those ops.

#include "bench/check/oracle/ForeignDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;

namespace {

constexpr unsigned kRecordFields = 4;

using BlockingUses = SmallPtrSetImpl<OpOperand *>;

/// The address of a cell (one i32 variable) or of a record (several cells).
struct AddressType : Type::TypeBase<AddressType, Type, TypeStorage> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AddressType)
  using Base::Base;
  static constexpr StringLiteral name = "foreign.address";
};

template <typename Self, template <typename> class... Traits>
struct ForeignOp : Op<Self, Traits...> {
  using Op<Self, Traits...>::Op;
  static StringRef getOperationName() { return Self::kName; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  Value operand(unsigned index) { return (*this)->getOperand(index); }
  Value result() { return (*this)->getResult(0); }
  Type wordType() { return IntegerType::get(this->getContext(), 32); }
};

struct VarOp : ForeignOp<VarOp, PromotableAllocationOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VarOp)
  using ForeignOp::ForeignOp;
  static constexpr StringLiteral kName = "foreign.var";

  bool hasInitialValue() { return (*this)->getNumOperands() != 0; }
  SmallVector<MemorySlot> getPromotableSlots() {
    return {{result(), wordType()}};
  }
  Value getDefaultValue(const MemorySlot &, OpBuilder &builder) {
    if (hasInitialValue())
      return operand(0);
    return LLVM::UndefOp::create(builder, getLoc(), wordType());
  }
  void handleBlockArgument(const MemorySlot &, BlockArgument, OpBuilder &) {}
  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(const MemorySlot &, Value defaultValue, OpBuilder &) {
    if (defaultValue && defaultValue.use_empty() && !hasInitialValue())
      defaultValue.getDefiningOp()->erase();
    erase();
    return std::nullopt;
  }
};

struct RecordOp
    : ForeignOp<RecordOp, DestructurableAllocationOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RecordOp)
  using ForeignOp::ForeignOp;
  static constexpr StringLiteral kName = "foreign.record";

  SmallVector<DestructurableMemorySlot> getDestructurableSlots() {
    DestructurableMemorySlot slot;
    slot.ptr = result();
    slot.elemType = LLVM::LLVMArrayType::get(wordType(), kRecordFields);
    for (unsigned index = 0; index < kRecordFields; ++index)
      slot.subelementTypes[IntegerAttr::get(wordType(), index)] = wordType();
    return {slot};
  }
  DenseMap<Attribute, MemorySlot>
  destructure(const DestructurableMemorySlot &,
              const SmallPtrSetImpl<Attribute> &usedIndices, OpBuilder &builder,
              SmallVectorImpl<DestructurableAllocationOpInterface> &) {
    builder.setInsertionPointAfter(*this);
    DenseMap<Attribute, MemorySlot> cells;
    for (Attribute index : usedIndices) {
      Operation *cell =
          builder.create(getLoc(), builder.getStringAttr(VarOp::kName), {},
                         result().getType());
      cells[index] = {cell->getResult(0), wordType()};
    }
    return cells;
  }
  std::optional<DestructurableAllocationOpInterface>
  handleDestructuringComplete(const DestructurableMemorySlot &, OpBuilder &) {
    erase();
    return std::nullopt;
  }
};

struct FieldOp : ForeignOp<FieldOp, DestructurableAccessorOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FieldOp)
  using ForeignOp::ForeignOp;
  static constexpr StringLiteral kName = "foreign.field";

  IntegerAttr getIndex() {
    return (*this)->getAttrOfType<IntegerAttr>("index");
  }
  bool canRewire(const DestructurableMemorySlot &,
                 SmallPtrSetImpl<Attribute> &usedIndices,
                 SmallVectorImpl<MemorySlot> &, const DataLayout &) {
    usedIndices.insert(getIndex());
    return true;
  }
  DeletionKind rewire(const DestructurableMemorySlot &,
                      DenseMap<Attribute, MemorySlot> &cells, OpBuilder &,
                      const DataLayout &) {
    result().replaceAllUsesWith(cells.at(getIndex()).ptr);
    return DeletionKind::Delete;
  }
};

/// An op that accesses the cell in its first operand.
template <const char *Name, bool Loads, bool Stores>
struct AccessOp : ForeignOp<AccessOp<Name, Loads, Stores>,
                            PromotableMemOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AccessOp)
  using AccessOp::ForeignOp::ForeignOp;
  static constexpr StringRef kName = Name;

  bool isOn(const MemorySlot &slot) { return this->operand(0) == slot.ptr; }
  bool loadsFrom(const MemorySlot &slot) { return Loads && isOn(slot); }
  bool storesTo(const MemorySlot &slot) { return Stores && isOn(slot); }
  Value getStored(const MemorySlot &, OpBuilder &builder, Value reachingValue,
                  const DataLayout &) {
    if (!Loads)
      return this->operand(1);
    return LLVM::AddOp::create(builder, this->getLoc(), reachingValue,
                               this->operand(1));
  }
  bool canUsesBeRemoved(const MemorySlot &slot, const BlockingUses &,
                        SmallVectorImpl<OpOperand *> &, const DataLayout &) {
    return isOn(slot);
  }
  DeletionKind removeBlockingUses(const MemorySlot &, const BlockingUses &,
                                  OpBuilder &, Value reachingValue,
                                  const DataLayout &) {
    if (Loads)
      this->result().replaceAllUsesWith(reachingValue);
    return DeletionKind::Delete;
  }
};

constexpr char kGet[] = "foreign.get", kSet[] = "foreign.set",
               kAdd[] = "foreign.add", kFree[] = "foreign.free";
using GetOp = AccessOp<kGet, /*Loads=*/true, /*Stores=*/false>;
using SetOp = AccessOp<kSet, /*Loads=*/false, /*Stores=*/true>;
using AddOp = AccessOp<kAdd, /*Loads=*/true, /*Stores=*/true>;
using FreeOp = AccessOp<kFree, /*Loads=*/false, /*Stores=*/false>;

struct PinOp : ForeignOp<PinOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PinOp)
  using ForeignOp::ForeignOp;
  static constexpr StringLiteral kName = "foreign.pin";
};

struct BranchOp
    : ForeignOp<BranchOp, OpTrait::IsTerminator, OpTrait::VariadicSuccessors> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BranchOp)
  using ForeignOp::ForeignOp;
  static constexpr StringLiteral kName = "foreign.branch";
};

struct ForeignDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForeignDialect)

  explicit ForeignDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ForeignDialect>()) {
    context->loadDialect<LLVM::LLVMDialect>();
    addTypes<AddressType>();
    addOperations<VarOp, RecordOp, FieldOp, GetOp, SetOp, AddOp, FreeOp, PinOp,
                  BranchOp>();
  }
  static StringRef getDialectNamespace() { return "foreign"; }

  Type parseType(DialectAsmParser &parser) const override {
    return failed(parser.parseKeyword("address"))
               ? Type()
               : AddressType::get(getContext());
  }
  void printType(Type, DialectAsmPrinter &printer) const override {
    printer << "address";
  }
};

} // namespace

void slotbench::registerForeignDialect(MLIRContext &context) {
  if (llvm::is_contained(context.getAvailableDialects(),
                         ForeignDialect::getDialectNamespace()))
    return;
  DialectRegistry registry;
  registry.insert<ForeignDialect>();
  context.appendDialectRegistry(registry);
}

/// Builds the `llvm` ops that do the work of `op`, and returns their result.
static Value lowerMemoryOp(Operation *op, OpBuilder &builder) {
  Location at = op->getLoc();
  Type word = builder.getI32Type();
  Type pointer = LLVM::LLVMPointerType::get(op->getContext());
  if (isa<VarOp, RecordOp>(op)) {
    Value count = LLVM::ConstantOp::create(builder, at, word,
                                           isa<VarOp>(op) ? 1 : kRecordFields);
    Value cell = LLVM::AllocaOp::create(builder, at, pointer, word, count);
    if (op->getNumOperands() != 0)
      LLVM::StoreOp::create(builder, at, op->getOperand(0), cell);
    return cell;
  }
  Value cell = op->getOperand(0), loaded;
  if (auto field = dyn_cast<FieldOp>(op))
    return LLVM::GEPOp::create(builder, at, pointer, word, cell,
                               {int32_t(field.getIndex().getInt())});
  if (isa<GetOp, AddOp>(op))
    loaded = LLVM::LoadOp::create(builder, at, word, cell);
  if (isa<SetOp, AddOp>(op)) {
    Value stored = op->getOperand(1);
    if (loaded)
      stored = LLVM::AddOp::create(builder, at, loaded, stored);
    LLVM::StoreOp::create(builder, at, stored, cell);
  }
  return loaded;
}

static void lowerBranch(Operation *op, OpBuilder &builder) {
  bool isConditional = op->getNumSuccessors() == 2;
  op->getContext()->getOrLoadDialect("cf");
  OperationState state(op->getLoc(), isConditional ? "cf.cond_br" : "cf.br",
                       op->getOperands(), {}, {}, op->getSuccessors());
  if (isConditional)
    state.addAttribute("operandSegmentSizes",
                       builder.getDenseI32ArrayAttr(
                           {1, int32_t(op->getSuccessor(0)->getNumArguments()),
                            int32_t(op->getSuccessor(1)->getNumArguments())}));
  builder.create(state);
}

void slotbench::lowerForeignOps(ModuleOp module) {
  module.walk([](Operation *op) {
    OpBuilder builder(op);
    if (isa<BranchOp>(op) ||
        op->getName().getStringRef().starts_with("spirv.Branch")) {
      lowerBranch(op, builder);
      op->erase();
    } else if (isa_and_nonnull<ForeignDialect>(op->getDialect())) {
      if (Value result = lowerMemoryOp(op, builder))
        op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
  });
}
