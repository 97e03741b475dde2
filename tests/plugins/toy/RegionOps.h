// The toy dialect's ops with regions, and their models.

#ifndef SLOTBENCH_TESTS_PLUGINS_TOY_REGIONOPS_H
#define SLOTBENCH_TESTS_PLUGINS_TOY_REGIONOPS_H

#include "tests/plugins/toy/Toy.h"

#include "mlir/IR/RegionKindInterface.h"

namespace toy {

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

template <typename Self, template <typename> class... Traits>
struct LoopOp : ToyOp<Self, Traits...> {
  using ToyOp<Self, Traits...>::ToyOp;

  LogicalResult verify() {
    Block &body = (*this)->getRegion(0).front();
    TypeRange carried = (*this)->getResultTypes();
    if (llvm::equal(carried, (*this)->getOperandTypes()) &&
        llvm::equal(carried, body.getArgumentTypes()) &&
        llvm::equal(carried, body.back().getOperandTypes()))
      return success();
    return this->emitOpError("must take, yield and return the same types");
  }
};

struct TwiceOp : LoopOp<TwiceOp> {
  using LoopOp::LoopOp;
  static StringRef getOperationName() { return "toy.twice"; }
};

struct TwiceModel : RegionChannelInterface::ExternalModel<TwiceModel, TwiceOp> {
  static bool canPromoteIn(Region &, bool hasStores) { return true; }
  static SmallVector<RegionChannel, 2> getChannels(Operation *) {
    return {{.fromOp = true,
             .fromRegions = {0},
             .toRegions = {0},
             .toResults = true}};
  }
};

/// Even a model that allows it must not get a slot into a graph region.
struct GraphModel : RegionChannelInterface::ExternalModel<GraphModel, GraphOp> {
};

#if LLVM_VERSION_MAJOR >= 23
struct ThriceOp : LoopOp<ThriceOp, PromotableRegionOpInterface::Trait> {
  using LoopOp::LoopOp;
  static StringRef getOperationName() { return "toy.thrice"; }

  bool isRegionPromotable(const MemorySlot &, Region *, bool) { return true; }
  void setupPromotion(const MemorySlot &slot, Value before, bool hasStores,
                      llvm::SmallMapVector<Region *, Value, 2> &entryValues) {
    Region &body = (*this)->getRegion(0);
    entryValues[&body] =
        hasStores ? body.addArgument(slot.elemType, getLoc()) : before;
  }
  Value finalizePromotion(const MemorySlot &slot, Value before, bool hasStores,
                          const DenseMap<Block *, Value> &endValues,
                          OpBuilder &builder) {
    if (!hasStores)
      return before;
    Block &body = (*this)->getRegion(0).front();
    body.back().insertOperands(body.back().getNumOperands(),
                               endValues.at(&body));
    Operation *wider = appendToRegionOp(*this, before, slot.elemType, builder);
    IRRewriter(builder).replaceOp(*this, wider->getResults().drop_back());
    return wider->getResults().back();
  }
};
#endif

} // namespace toy

#endif // SLOTBENCH_TESTS_PLUGINS_TOY_REGIONOPS_H
