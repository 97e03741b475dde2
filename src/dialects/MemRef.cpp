// Describes the ops of the memref dialect to the promoters, and builds the
// values that replace accesses to a memref. Offsets and sizes count elements.

#include "src/dialects/Buffers.h"
#include "src/dialects/Dialects.h"
#include "src/dialects/StructuredOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace slotbench;

/// A buffer is split only if it has at most `kMaxElements` elements, and no
/// `memref.copy` of it moves more than `kMaxCopied`.
constexpr int64_t kMaxElements = 1 << 20, kMaxCopied = 1024;

/// Returns the number of elements, or nothing if it is dynamic or above
/// `kMaxElements`.
static std::optional<int64_t> countElements(ArrayRef<int64_t> shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(count, size, count) ||
        count > kMaxElements)
      return std::nullopt;
  return count;
}

/// Returns `type` if it is a memref with static sizes, strides and offset, and
/// otherwise null.
static MemRefType getIfStatic(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  SmallVector<int64_t, 4> strides;
  int64_t offset = 0;
  if (!buffer || !countElements(buffer.getShape()) ||
      failed(buffer.getStridesAndOffset(strides, offset)))
    return {};
  // Requiring 32 bits also rules out dynamic strides, and keeps all sums within
  // 64 bits.
  strides.push_back(offset);
  return llvm::all_of(strides, llvm::isInt<32>) ? buffer : MemRefType();
}

Refusal slotbench::addBufferAccess(Use use, Address address,
                                   ArrayRef<Index> indices,
                                   ArrayRef<int64_t> shape,
                                   Resolver &resolver) {
  Operation *op = use.getOp();
  Allocation &allocation = resolver.getAllocation();
  if (!address.isKnown())
    return Resolver::refuseUnknown(op, address);
  // A scalar access to a buffer of one element must be to that element,
  // whatever its indices are. That does not hold for a vector transfer, which
  // may be out of bounds.
  Type element = allocation.slot.elemType;
  if (allocation.size == 1 && use.type == element)
    return resolver.addAccess(use, 0, 1);
  auto view = cast_if_present<MemRefType>(address.pointee);
  if (!view)
    return Resolver::refuseUnknown(op, address);

  auto [strides, first] = view.getStridesAndOffset();
  size_t numOuter = view.getRank() - shape.size();
  for (auto [dimension, index] : llvm::enumerate(indices)) {
    int64_t size = view.getDimSize(dimension);
    if (!index && (size != 1 || use.type != element))
      return Resolver::refuseUnknown(op, address);
    int64_t count = dimension < numOuter ? 1 : shape[dimension - numOuter];
    if (index.value_or(0) < 0 || index.value_or(0) > size - count)
      return {op, "this op accesses memory outside it"};
    first += index.value_or(0) * strides[dimension];
  }

  // A strided access is recorded as one `Use` for each run of adjacent
  // elements.
  ArrayRef<int64_t> innerStrides = ArrayRef(strides).take_back(shape.size());
  SmallVector<int64_t> counts = computeStrides(shape);
  int64_t total = computeProduct(shape), start = 0;
  auto getOffset = [&](int64_t position) {
    return first + linearize(delinearize(position, counts), innerStrides);
  };
  if (shape.empty() || total == 0)
    return resolver.addAccess(use, shape.empty() ? first : 0, shape.empty());
  int64_t step = innerStrides.back() == 1 ? shape.back() : 1;
  for (int64_t end = step; end <= total; end += step) {
    if (end < total && getOffset(end) == getOffset(start) + (end - start))
      continue;
    Use run = use;
    run.position = start;
    if (use.type && end - start < total)
      run.type =
          end - start == 1 ? element : VectorType::get(end - start, element);
    if (Refusal refusal =
            resolver.addAccess(run, getOffset(start), end - start))
      return refusal;
    start = end;
  }
  return {};
}

Refusal slotbench::addBufferLoadOrStore(OpOperand &operand, Address address,
                                        ArrayRef<Index> indices,
                                        ArrayRef<int64_t> shape,
                                        Resolver &resolver) {
  Operation *op = operand.getOwner();
  bool isStore = op->getNumResults() == 0;
  if (isStore && operand.getOperandNumber() == 0) {
    resolver.getAllocation().addressStores.push_back({&operand, address});
    return {};
  }
  Use use = isStore ? Use{&operand, op->getOperand(0).getType(), UseKind::Store}
                    : Use{&operand, op->getResult(0).getType(), UseKind::Load};
  return addBufferAccess(use, address, indices, shape, resolver);
}

static Refusal addCopy(memref::CopyOp op, OpOperand &use, Address address,
                       Resolver &resolver) {
  auto type = dyn_cast<MemRefType>(use.get().getType());
  if (!type || !isa<MemRefType>(op.getSource().getType()) ||
      !isa<MemRefType>(op.getTarget().getType()) ||
      countElements(type.getShape()).value_or(kMaxElements) > kMaxCopied)
    return {op, "this op copies more of it than is worth splitting, or an "
                "unknown number of elements"};
  UseKind kind =
      use.getOperandNumber() == 0 ? UseKind::CopyOut : UseKind::CopyIn;
  SmallVector<Index, 4> origin(type.getRank(), 0);
  return addBufferAccess(Use{&use, Type(), kind}, address, origin,
                         type.getShape(), resolver);
}

/// Returns the static type that a subview or a reinterpret_cast would have with
/// its constant operands folded in. Null if an operand is not a constant.
template <typename Op>
static MemRefType getViewType(Op op, Address &address, Resolver &resolver) {
  SmallVector<int64_t, 4> offsets, sizes, strides;
  auto evaluate = [&](ArrayRef<OpFoldResult> values, auto &results) {
    for (OpFoldResult value : values) {
      auto operand = dyn_cast<Value>(value);
      Index index = operand
                        ? resolver.getConstant(operand, address.dependsOnLoad)
                        : getConstantIntValue(value);
      if (!index || *index < 0 || *index > kMaxElements)
        return false;
      results.push_back(*index);
    }
    return true;
  };
  if (!evaluate(op.getMixedOffsets(), offsets) ||
      !evaluate(op.getMixedSizes(), sizes) ||
      !evaluate(op.getMixedStrides(), strides))
    return {};

  int64_t first = offsets.empty() ? 0 : offsets.front();
  if constexpr (std::is_same_v<Op, memref::SubViewOp>) {
    auto source = cast_if_present<MemRefType>(address.pointee);
    if (!source)
      return {};
    auto [outerStrides, outerFirst] = source.getStridesAndOffset();
    first = outerFirst + linearize(offsets, outerStrides);
    strides = computeElementwiseMul(strides, outerStrides);
    llvm::SmallBitVector dropped = op.getDroppedDims();
    for (int index : llvm::reverse(llvm::seq<int>(dropped.size()))) {
      if (dropped[index]) {
        sizes.erase(sizes.begin() + index);
        strides.erase(strides.begin() + index);
      }
    }
  }
  return getIfStatic(
      MemRefType::get(sizes, op.getType().getElementType(),
                      StridedLayoutAttr::get(op.getContext(), first, strides)));
}

/// Returns whether other threads can see memory in `space`. Many dialects
/// define memory spaces and no interface answers this, so the answer is guessed
/// from the attribute's printed form.
static bool isShared(Attribute space) {
  if (auto number = dyn_cast_if_present<IntegerAttr>(space))
    return number.getValue() == kWorkgroupSpace;
  if (!space)
    return false;
  std::string text;
  llvm::raw_string_ostream(text) << space;
  return llvm::any_of(ArrayRef<StringRef>{"workgroup", "shared", "slm"},
                      [&](StringRef word) {
                        return StringRef(text).contains_insensitive(word);
                      });
}

namespace {

class BufferMemory final : public MemoryModel {
  Refusal measure(Allocation &allocation, Address &address) override {
    auto type = dyn_cast<MemRefType>(allocation.slot.ptr.getType());
    std::optional<int64_t> count =
        type ? countElements(type.getShape()) : std::nullopt;
    // Another dialect's allocator may define its slot as the whole buffer and
    // not as one element. Such a slot is left to MLIR's interfaces.
    if (!count || type.getElementType() != allocation.slot.elemType ||
        (allocation.isForeign && count != 1)) {
      allocation.model = nullptr;
      address.offset = Address::kUnknown;
      return {};
    }
    allocation.size = *count;
    allocation.maySplit &= *count > 1;
    address.pointee = getIfStatic(type);
    return {};
  }

  TypeFacts getFacts(Type type) override {
    return {.isVector = isa<VectorType>(type)};
  }

  Field getDeclaredField(const Allocation &allocation) override {
    return {0, 1, allocation.slot.elemType};
  }

  void addFields(const Allocation &allocation, const Use &use,
                 SmallVectorImpl<Field> &fields) override {
    if (use.type)
      return fields.push_back({use.offset, use.size, use.type});
    for (uint32_t offset : llvm::seq(use.offset, use.getEnd()))
      fields.push_back({offset, 1, allocation.slot.elemType});
  }

  Type getPlainType(const Allocation &allocation, uint32_t size,
                    bool) override {
    Type element = allocation.slot.elemType;
    return size == 1 ? element : VectorType::get(size, element);
  }

  uint32_t getUntypedLimit() const override { return kMaxCopied; }

  Value createUndefined(Editor &editor, Location location, Type type) override {
    return ub::PoisonOp::create(editor.builder, location, type);
  }

  Value assemble(Editor &editor, Location location, Type type,
                 ArrayRef<Fragment> fragments, bool) override {
    if (fragments.empty())
      return editor.addHelper(createUndefined(editor, location, type));
    const Fragment &first = fragments.front();
    // If all the data comes from one stored value of the right type, that value
    // is the result. Either the buffer's elements are themselves such vectors,
    // or the lanes that the fragment does not cover are undefined and may hold
    // anything.
    if (fragments.size() == 1 && first.value.getType() == type &&
        first.offset == 0 && first.position == 0)
      return first.value;
    return assembleElements(editor, location, type, fragments);
  }

  /// The indices of the element at `position` in the data of `copy`.
  static SmallVector<Value> createIndices(Editor &editor, memref::CopyOp copy,
                                          int64_t position) {
    auto type = cast<MemRefType>(copy.getSource().getType());
    if (!type.hasStaticShape())
      type = cast<MemRefType>(copy.getTarget().getType());
    SmallVector<Value> indices;
    if (type.getRank() > 0)
      for (int64_t index :
           delinearize(position, computeStrides(type.getShape())))
        indices.push_back(editor.addHelper(arith::ConstantIndexOp::create(
            editor.builder, copy.getLoc(), index)));
    return indices;
  }

  Fragments loadFromSource(Editor &editor, Operation *op,
                           Field field) override {
    auto copy = cast<memref::CopyOp>(op);
    Fragments fragments;
    for (uint32_t position : llvm::seq(field.size)) {
      Value element = memref::LoadOp::create(
          editor.builder, op->getLoc(), copy.getSource(),
          createIndices(editor, copy, field.offset + position));
      fragments.push_back({{editor.addHelper(element)}, position, 1});
    }
    return fragments;
  }

  void storeToTarget(Editor &editor, Operation *op, Field field,
                     ArrayRef<Fragment> fragments) override {
    auto copy = cast<memref::CopyOp>(op);
    Type type = cast<MemRefType>(copy.getTarget().getType()).getElementType();
    for (uint32_t position : llvm::seq(field.size)) {
      Value element = assemble(editor, op->getLoc(), type,
                               slice(fragments, position, 1), true);
      memref::StoreOp::create(
          editor.builder, op->getLoc(), element, copy.getTarget(),
          createIndices(editor, copy, field.offset + position));
    }
  }
};

class MemRefModel final : public DialectModel {
  OpClass classify(TypeID op) const override {
    if (op == TypeID::get<memref::LoadOp>())
      return {OpKind::Load};
    if (op == TypeID::get<memref::StoreOp>())
      return {OpKind::Store};
    if (op == TypeID::get<memref::AllocaOp>())
      return {OpKind::Allocator};
    if (op == TypeID::get<memref::CopyOp>())
      return {OpKind::OtherAccess};
    return {};
  }

  std::optional<Refusal> resolveUse(OpOperand &use, Address address,
                                    Resolver &resolver) override {
    auto view = [&](Operation *op, Type pointee) {
      address.pointee = pointee;
      resolver.addView(op, address);
      return Refusal();
    };
    return llvm::TypeSwitch<Operation *, std::optional<Refusal>>(use.getOwner())
        .Case<memref::LoadOp, memref::StoreOp>([&](auto op) {
          auto indices = getIndices(op.getIndices(), address, resolver);
          return addBufferLoadOrStore(use, address, indices, {}, resolver);
        })
        .Case([&](memref::CopyOp op) {
          return addCopy(op, use, address, resolver);
        })
        .Case<memref::CastOp, memref::MemorySpaceCastOp,
              memref::AssumeAlignmentOp>(
            [&](Operation *op) { return view(op, address.pointee); })
        .Case<memref::SubViewOp, memref::ReinterpretCastOp>([&](auto op) {
          MemRefType type = getIfStatic(op.getType());
          return view(op, type ? type : getViewType(op, address, resolver));
        })
        .Case<memref::CollapseShapeOp, memref::ExpandShapeOp,
              memref::TransposeOp>([&](Operation *op) {
          return view(op, getIfStatic(op->getResult(0).getType()));
        })
        .Default([](Operation *) { return std::nullopt; });
  }

  Type getDeclaredType(Operation *allocator) const override {
    return cast<memref::AllocaOp>(allocator).getType().getElementType();
  }

  const char *checkAllocator(Operation *allocator,
                             bool maySplit) const override {
    MemRefType type = cast<memref::AllocaOp>(allocator).getType();
    if (isShared(type.getMemorySpace()))
      return kSharedMemory;
    std::optional<int64_t> count = countElements(type.getShape());
    if (count == 1)
      return nullptr;
    if (!maySplit)
      return "it does not have exactly one element";
    if (count.value_or(0) == 0 || !type.getLayout().isIdentity())
      return "it is empty, huge or not contiguous, or its size is not a "
             "constant";
    return nullptr;
  }

  MemoryModel *getMemoryModel(Value address) override { return &memory; }

  BufferMemory memory;
};

} // namespace

std::unique_ptr<DialectModel> slotbench::createMemRefModel() {
  return std::make_unique<MemRefModel>();
}

void slotbench::registerMemRefRegionModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    using namespace memref;
    attachModels<RunOnceModel<AllocaScopeOp, AllocaScopeReturnOp>>(context);
  });
}
