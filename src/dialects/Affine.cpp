// Describes the loads, stores and region ops of the affine dialect to the
// promoters.

#include "src/dialects/Buffers.h"
#include "src/dialects/Dialects.h"
#include "src/dialects/StructuredOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::affine;
using namespace slotbench;

/// Returns the results of `map`. A result is `nullopt` unless the constants
/// among `operands` decide it.
static SmallVector<Index, 4> evaluate(AffineMap map, ValueRange operands,
                                      Address &address, Resolver &resolver) {
  SmallVector<Attribute, 4> constants;
  for (Index index : getIndices(operands, address, resolver))
    constants.push_back(
        index ? IntegerAttr::get(IndexType::get(map.getContext()), *index)
              : Attribute());
  if (!constants.empty())
    map = map.partialConstantFold(constants);
  SmallVector<Index, 4> indices;
  for (AffineExpr result : map.getResults()) {
    auto constant = dyn_cast<AffineConstantExpr>(result);
    indices.push_back(constant ? Index(constant.getValue()) : std::nullopt);
  }
  return indices;
}

namespace {

class AffineModel final : public DialectModel {
  OpClass classify(TypeID op) const override {
    if (op == TypeID::get<AffineLoadOp>())
      return {OpKind::Load};
    if (op == TypeID::get<AffineStoreOp>())
      return {OpKind::Store};
    if (isAnyOf<AffineVectorLoadOp, AffineVectorStoreOp>(op))
      return {OpKind::OtherAccess};
    return {};
  }

  std::optional<Refusal> resolveUse(OpOperand &use, Address address,
                                    Resolver &resolver) override {
    return llvm::TypeSwitch<Operation *, std::optional<Refusal>>(use.getOwner())
        .Case<AffineLoadOp, AffineStoreOp>([&](auto op) {
          auto indices = evaluate(op.getAffineMap(), op.getMapOperands(),
                                  address, resolver);
          return addBufferLoadOrStore(use, address, indices, {}, resolver);
        })
        .Case<AffineVectorLoadOp, AffineVectorStoreOp>([&](auto op) {
          auto indices = evaluate(op.getAffineMap(), op.getMapOperands(),
                                  address, resolver);
          return addVectorAccess(use, op.getVectorType(), indices, address,
                                 resolver);
        })
        .Default([](Operation *) { return std::nullopt; });
  }
};

} // namespace

std::unique_ptr<DialectModel> slotbench::createAffineModel() {
  return std::make_unique<AffineModel>();
}

void slotbench::registerAffineRegionModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AffineDialect *) {
    attachModels<RunOnceModel<AffineIfOp, AffineYieldOp>,
                 LoopModel<AffineForOp>, ParallelModel<AffineParallelOp>>(
        context);
  });
}
