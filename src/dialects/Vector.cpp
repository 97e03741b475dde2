// The accesses of the vector dialect, and the conversions between vectors and
// their elements. A vector keeps poison lane by lane, as a buffer does element
// by element, so these conversions need no freeze.

#include "src/dialects/Buffers.h"
#include "src/dialects/Dialects.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace slotbench;

Refusal slotbench::addVectorAccess(OpOperand &use, VectorType type,
                                   ArrayRef<Index> indices, Address address,
                                   Resolver &resolver) {
  Operation *op = use.getOwner();
  if (!op->getContext()->getLoadedDialect<vector::VectorDialect>())
    return {op, "this access needs the vector dialect, which is not loaded"};
  Type element = type.getElementType();
  // A vector packs lanes of a type such as i1 or i24, but a memref pads each
  // element. The lanes of such a vector do not line up with the elements.
  bool isPacked = element.isIntOrFloat() &&
                  (element.getIntOrFloatBitWidth() < 8 ||
                   !llvm::has_single_bit(element.getIntOrFloatBitWidth()));
  auto buffer = dyn_cast<MemRefType>(use.get().getType());
  if (!buffer || buffer.getElementType() != element || isPacked ||
      type.isScalable() || type.getRank() > buffer.getRank())
    return {op, "the lanes of this access are not simply elements of it"};

  return addBufferLoadOrStore(use, address, indices, type.getShape(), resolver);
}

namespace {

class VectorModel final : public DialectModel {
  OpClass classify(TypeID op) const override {
    if (isAnyOf<vector::LoadOp, vector::StoreOp, vector::TransferReadOp,
                vector::TransferWriteOp>(op))
      return {OpKind::OtherAccess};
    return {};
  }

  std::optional<Refusal> resolveUse(OpOperand &use, Address address,
                                    Resolver &resolver) override {
    auto add = [&](auto op) {
      auto indices = getIndices(op.getIndices(), address, resolver);
      return addVectorAccess(use, op.getVectorType(), indices, address,
                             resolver);
    };
    return llvm::TypeSwitch<Operation *, std::optional<Refusal>>(use.getOwner())
        .Case<vector::LoadOp, vector::StoreOp>(add)
        .Case<vector::TransferReadOp, vector::TransferWriteOp>([&](auto op) {
          if (op.getMask() || !op.getPermutationMap().isMinorIdentity())
            return Refusal{op, "this access is masked or permuted"};
          return add(op);
        })
        .Default([](Operation *) { return std::nullopt; });
  }
};

} // namespace

std::unique_ptr<DialectModel> slotbench::createVectorModel() {
  return std::make_unique<VectorModel>();
}

Value slotbench::assembleElements(Editor &editor, Location location, Type type,
                                  ArrayRef<Fragment> fragments) {
  OpBuilder &builder = editor.builder;
  auto reshape = [&](Value value, VectorType shape) {
    if (value.getType() == shape)
      return value;
    return editor.addHelper(
        vector::ShapeCastOp::create(builder, location, shape, value));
  };
  auto flatten = [](VectorType shape) {
    return VectorType::get(shape.getNumElements(), shape.getElementType());
  };
  // Returns the range of lanes that `fragment` takes from its value, as one
  // element or as a vector of one dimension.
  auto extract = [&](const Fragment &fragment) {
    auto from = dyn_cast<VectorType>(fragment.value.getType());
    if (!from)
      return fragment.value;
    Value flat = reshape(fragment.value, flatten(from));
    if (fragment.size == 1)
      return editor.addHelper(
          vector::ExtractOp::create(builder, location, flat, fragment.offset));
    if (fragment.size == from.getNumElements())
      return flat;
    return editor.addHelper(vector::ExtractStridedSliceOp::create(
        builder, location, flat, {fragment.offset}, {fragment.size}, {1}));
  };

  auto shape = dyn_cast<VectorType>(type);
  if (!shape)
    return extract(fragments.front());
  VectorType flat = flatten(shape);
  if (flat.getNumElements() > 1 &&
      fragments.front().size == flat.getNumElements())
    return reshape(extract(fragments.front()), shape);

  // Start from a vector that has some of its lanes in place already.
  auto isInPlace = [&](const Fragment &fragment) {
    auto from = dyn_cast<VectorType>(fragment.value.getType());
    return from && flatten(from) == flat &&
           fragment.offset == fragment.position;
  };
  const Fragment *base = llvm::find_if(fragments, isInPlace);
  Value result =
      base != fragments.end()
          ? reshape(base->value, flat)
          : editor.addHelper(ub::PoisonOp::create(builder, location, flat));
  for (const Fragment &fragment : fragments) {
    if (isInPlace(fragment) && fragment.value == base->value)
      continue;
    Value lanes = extract(fragment);
    result = editor.addHelper(
        fragment.size == 1
            ? Value(vector::InsertOp::create(builder, location, lanes, result,
                                             fragment.position))
            : Value(vector::InsertStridedSliceOp::create(
                  builder, location, lanes, result, {fragment.position}, {1})));
  }
  return reshape(result, shape);
}
