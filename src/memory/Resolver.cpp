// The walk over an address's uses. It goes depth first, so that an allocation
// that must stay is usually refused after a few steps.

#include "src/memory/Resolver.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace slotbench;

SmallVector<MemorySlot, 1> slotbench::getSlots(Operation *allocator,
                                               Dialects &dialects) {
  const OpClass &opClass = dialects.classOf(allocator);
  if (opClass.kind == OpKind::Allocator)
    return {
        {allocator->getResult(0), opClass.dialect->getDeclaredType(allocator)}};
  if (auto hooks = dyn_cast<PromotableAllocationOpInterface>(allocator))
    return SmallVector<MemorySlot, 1>(hooks.getPromotableSlots());
  return {};
}

void Resolver::addUsesOf(Value value, Address address) {
  if (!value.use_empty())
    steps.push_back({&*value.use_begin(), address, Extent::All});
}

void Resolver::addView(Operation *op, Address address) {
  address.alias = Address::kNoAlias;
  current->discarded.push_back(op);
  for (Value result : op->getResults())
    addUsesOf(result, address);
}

Refusal Resolver::refuseUnknown(Operation *op, Address address) {
  return {op, "this op accesses it at an offset that is not a known constant",
          address.dependsOnLoad};
}

Refusal Resolver::addAccess(Use use, int64_t offset, uint64_t size) {
  Operation *op = use.getOp();
  if (offset < 0 || offset > current->size ||
      size > uint64_t(current->size - offset))
    return {op, use.type && offset == 0
                    ? "the type of this access cannot be converted to its own, "
                      "which is smaller"
                : current->maySplit
                    ? "this op accesses memory outside it"
                    : "this op reaches past one value of its declared type"};
  use.offset = offset;
  use.size = size;
  current->uses.push_back(use);
  return {};
}

std::optional<int64_t> Resolver::getConstant(Value value, bool &dependsOnLoad) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return std::nullopt;
  APInt constant;
  if (op->getNumOperands() == 0 && value.getType().isIntOrIndex() &&
      matchPattern(op, m_ConstantInt(&constant))) {
    // The attribute of an LLVM constant may be wider than its result.
    if (auto type = dyn_cast<IntegerType>(value.getType()))
      constant = constant.sextOrTrunc(type.getWidth());
    return constant.trySExtValue();
  }
  OpKind kind = dialects.classOf(op).kind;
  dependsOnLoad |= kind == OpKind::Load || kind == OpKind::OtherAccess;
  return std::nullopt;
}

Refusal Resolver::resolveUse(OpOperand &use, Address address,
                             const OpClass &opClass) {
  if (opClass.capturesAddresses)
    return {use.getOwner()};
  // An allocator that is known only through MLIR's interfaces may give an
  // integer as its address. The code in src/dialects/ would mistake that for an
  // index, so such a use goes to MLIR's interfaces.
  if (opClass.dialect &&
      (address.isKnown() || !use.get().getType().isIntOrIndex()) &&
      !hookChecker.needsHooks(*current, use, address))
    if (std::optional<Refusal> refusal =
            opClass.dialect->resolveUse(use, address, *this))
      return *refusal;
  return hookChecker.addUse(*current, use, address);
}

/// Resolves the next use. An aggregate that may not be split usually stays
/// because a field is accessed, so its copies, which may be many, come last.
Refusal Resolver::takeStep() {
  if (steps.empty())
    steps.push_back(copySteps.pop_back_val());
  Step step = steps.back();
  OpClass opClass = dialects.classOf(step.use->getOwner());
  bool isSkipped = false;
  if (step.extent != Extent::OneUse && !current->maySplit) {
    bool isCopy = opClass.dialect && opClass.kind == OpKind::OtherAccess;
    if (isCopy && step.extent == Extent::All) {
      copySteps.push_back({step.use, step.address, Extent::Copies});
      steps.back().extent = Extent::AllButCopies;
    }
    isSkipped = isCopy != (step.extent == Extent::Copies);
  }

  auto *next = step.use->getNextOperandUsingThisValue();
  if (step.extent != Extent::OneUse && next)
    steps.back().use = static_cast<OpOperand *>(next);
  else
    steps.pop_back();
  return isSkipped ? Refusal() : resolveUse(*step.use, step.address, opClass);
}

Refusal Resolver::resolveMore(Allocation &allocation, Value value,
                              Address address) {
  current = &allocation;
  steps.clear();
  copySteps.clear();
  hookChecker.reset();
  addUsesOf(value, address);
  do {
    while (!steps.empty() || !copySteps.empty())
      if (Refusal refusal = takeStep())
        return refusal;
  } while (hookChecker.askNextUser(allocation));
  return hookChecker.getFirstRefusal();
}

Refusal Resolver::resolve(Allocation &allocation, bool maySplit) {
  Operation *allocator = allocation.allocator;
  Value pointer = allocation.slot.ptr;
  Region *region = pointer.getParentRegion();
  if (region->hasOneBlock() && mayBeGraphRegion(*region))
    return {allocator,
            "it is in a graph region, where the order of ops means nothing"};

  const OpClass &opClass = dialects.classOf(allocator);
  if (opClass.kind == OpKind::Allocator) {
    if (const char *reason =
            opClass.dialect->checkAllocator(allocator, maySplit))
      return {allocator, reason};
    allocation.maySplit = maySplit;
  } else {
    allocation.isForeign = true;
    hookChecker.addHooks(allocation);
  }

  Address address;
  allocation.model = dialects.getMemoryModel(pointer);
  if (allocation.model) {
    if (Refusal refusal = allocation.model->measure(allocation, address))
      return refusal;
  } else {
    address.offset = Address::kUnknown;
  }
  bool triesToSplit = allocation.maySplit;
  Refusal refusal = resolveMore(allocation, pointer, address);
  if (!triesToSplit || !allocation.hooks)
    return refusal;
  // MLIR's interfaces know only whole slots, so an allocation that needs them
  // is resolved again, without splitting.
  allocation.reset(allocator, allocation.slot);
  return resolve(allocation, /*maySplit=*/false);
}

Refusal Resolver::checkLayout(const Allocation &allocation) {
  if (allocation.needsLayout && allocation.ignoresType)
    return {allocation.needsLayout,
            "the bytes that this op means depend on the data layout, and the "
            "module gives none"};
  return {};
}
