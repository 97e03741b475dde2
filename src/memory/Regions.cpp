// Checks which regions slots can be promoted through, and rebuilds their ops
// with more operands and results.

#include "src/memory/Regions.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

using namespace mlir;

/// The promoters hold pointers to terminators, allocators and the users of
/// slots until all new block arguments and results exist, so those ops must not
/// be replaced.
bool slotbench::canRebuild(Operation *op) {
  return !op->hasTrait<OpTrait::IsTerminator>() &&
         !isa<PromotableAllocationOpInterface, PromotableMemOpInterface,
              PromotableOpInterface>(op);
}

bool slotbench::canPromoteThrough(Region &region, bool hasStores) {
  auto op = dyn_cast<RegionChannelInterface>(region.getParentOp());
  if (!op || mayBeGraphRegion(region) || !op.canPromoteIn(region, hasStores))
    return false;
  return !hasStores || canRebuild(op);
}

Operation *slotbench::appendToRegionOp(Operation *op, ValueRange operands,
                                       TypeRange resultTypes,
                                       OpBuilder &builder) {
  SmallVector<Value> allOperands(op->getOperands());
  llvm::append_range(allOperands, operands);
  SmallVector<Type> allTypes(op->getResultTypes());
  llvm::append_range(allTypes, resultTypes);
  Operation *wider = builder.insert(
      Operation::create(op->getLoc(), op->getName(), allTypes, allOperands,
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions()));
  for (auto [to, from] : llvm::zip_equal(wider->getRegions(), op->getRegions()))
    to.takeBody(from);

  if (op->hasTrait<OpTrait::AttrSizedOperandSegments>()) {
    StringRef name =
        OpTrait::AttrSizedOperandSegments<void>::getOperandSegmentSizeAttr();
    SmallVector<int32_t> sizes(
        op->getAttrOfType<DenseI32ArrayAttr>(name).asArrayRef());
    sizes.back() += static_cast<int32_t>(operands.size());
    wider->setAttr(name, builder.getDenseI32ArrayAttr(sizes));
  }
  return wider;
}

Operation *slotbench::widenRegionOp(Operation *op, ArrayRef<ChannelSlots> slots,
                                    OpBuilder &builder) {
  builder.setInsertionPoint(op);
  return cast<RegionChannelInterface>(op).widen(slots, builder);
}

void slotbench::retireRegionOp(Operation *old, Operation *wider,
                               RewriterBase &rewriter) {
  rewriter.replaceOp(old, wider->getResults().take_front(old->getNumResults()));
}
