// A dialect from outside the project, as a plugin for mlir-opt. It has what no
// upstream dialect has, and uses only the library's public headers. Its ops are
// written in generic form, and its slots are `!toy.cell`s that hold an i32.
//
//   toy.cells   allocates a slot for each result
//   toy.get     loads from its operand
//   toy.set     stores its first operand to its second
//   toy.graph   has a graph region
//   toy.twice   runs its region twice, and carries values as a loop does
//   toy.yield   ends that region

#include "slotbench/RegionModel.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;
using namespace slotbench;

namespace toy {

struct CellType : Type::TypeBase<CellType, Type, TypeStorage> {
  using Base::Base;
  static constexpr StringLiteral name = "toy.cell";
};

template <typename Self, template <typename> class... Traits>
struct ToyOp : Op<Self, Traits...> {
  using Op<Self, Traits...>::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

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

struct GraphOp
    : ToyOp<GraphOp, OpTrait::NoTerminator, OpTrait::HasOnlyGraphRegion,
            RegionKindInterface::Trait> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.graph"; }
  static RegionKind getRegionKind(unsigned) { return RegionKind::Graph; }
  static bool hasSSADominance(unsigned) { return false; }
};

struct YieldOp : ToyOp<YieldOp, OpTrait::IsTerminator> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.yield"; }
};

struct TwiceOp : ToyOp<TwiceOp> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.twice"; }

  LogicalResult verify() {
    Block &body = (*this)->getRegion(0).front();
    TypeRange carried = (*this)->getResultTypes();
    if (llvm::equal(carried, (*this)->getOperandTypes()) &&
        llvm::equal(carried, body.getArgumentTypes()) &&
        llvm::equal(carried, body.back().getOperandTypes()))
      return success();
    return emitOpError("must take, yield and return the same types");
  }
};

struct TwiceModel
    : RegionChannelInterface::ExternalModel<TwiceModel, TwiceOp> {
  static bool canPromoteIn(Region &, bool hasStores) { return true; }
  static SmallVector<RegionChannel, 2> getChannels(Operation *) {
    return {{.fromOp = true,
             .fromRegions = {0},
             .toRegions = {0},
             .toResults = true}};
  }
};

/// Even a model that allows it must not get a slot into a graph region.
struct GraphModel
    : RegionChannelInterface::ExternalModel<GraphModel, GraphOp> {};

struct ToyDialect : Dialect {
  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    context->loadDialect<ub::UBDialect>();
    addTypes<CellType>();
    addOperations<CellsOp, GetOp, SetOp, GraphOp, TwiceOp, YieldOp>();
    TwiceOp::attachInterface<TwiceModel>(*context);
    GraphOp::attachInterface<GraphModel>(*context);
  }
  static StringRef getDialectNamespace() { return "toy"; }

  Type parseType(DialectAsmParser &parser) const override {
    return parser.parseKeyword("cell") ? Type() : CellType::get(getContext());
  }
  void printType(Type, DialectAsmPrinter &printer) const override {
    printer << "cell";
  }
};

} // namespace toy

extern "C" LLVM_ATTRIBUTE_WEAK DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "toy", LLVM_VERSION_STRING,
      [](DialectRegistry *registry) { registry->insert<toy::ToyDialect>(); }};
}
