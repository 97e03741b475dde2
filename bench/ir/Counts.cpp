// Counts ops, slots and block arguments, in MLIR and in LLVM IR.

#include "bench/ir/Counts.h"
#include "bench/ir/LargeStack.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace slotbench;
using llvm::SaturatingMultiply;

/// A larger slot counts as this size, which is more than any stack holds, so
/// that the sum of the sizes stays exact as a double in a results file.
static constexpr uint64_t kMaxSlotBytes = uint64_t(1) << 32;

static void addSlot(IrCounts &counts, uint64_t bytes) {
  ++counts.slots;
  *counts.slotBytes += std::min(bytes, kMaxSlotBytes);
}

static bool isFunction(Operation *op) {
  if (op->isRegistered())
    return isa<FunctionOpInterface>(op);
  return op->getInherentAttr("function_type").value_or(nullptr) ||
         op->hasAttr("function_type");
}

/// Whether `op` allocates a stack slot. An unregistered op has no interfaces,
/// so it is judged by its name, such as `fir.alloca` or `spirv.Variable`.
static bool isSlot(Operation *op) {
  if (op->isRegistered())
    return isa<PromotableAllocationOpInterface>(op);
  std::string name = op->getName().getStringRef().rsplit('.').second.lower();
  return op->getNumResults() > 0 && op->getNumRegions() == 0 &&
         (StringRef(name).contains("alloca") ||
          llvm::is_contained({"var", "variable", "local", "slot", "alloc_stack",
                              "stack_alloc"},
                             name));
}

namespace {

class SlotSizes {
public:
  explicit SlotSizes(Operation *root) : layout(DataLayout::closest(root)) {}

  /// Returns the slot's size. An array whose length is known only at run time
  /// counts as one element.
  uint64_t bytesOf(Operation *slot) {
    if (auto alloca = dyn_cast<LLVM::AllocaOp>(slot)) {
      APInt length(64, 1);
      matchPattern(alloca.getArraySize(), m_ConstantInt(&length));
      return SaturatingMultiply(bytesOf(alloca.getElemType()),
                                length.getLimitedValue());
    }
    auto buffer = slot->getNumResults()
                      ? dyn_cast<MemRefType>(slot->getResult(0).getType())
                      : nullptr;
    if (buffer) {
      uint64_t bytes = bytesOf(buffer.getElementType());
      for (int64_t length : buffer.getShape())
        bytes = SaturatingMultiply<uint64_t>(bytes, length < 0 ? 1 : length);
      return bytes;
    }
    uint64_t bytes = 0;
    if (auto allocator = dyn_cast<PromotableAllocationOpInterface>(slot))
      for (const MemorySlot &each : allocator.getPromotableSlots())
        bytes += bytesOf(each.elemType);
    return std::max<uint64_t>(bytes, 1);
  }

private:
  /// A type with no layout counts as one byte: asking for its size would abort.
  uint64_t bytesOf(Type type) {
    auto [entry, isNew] = known.try_emplace(type, 1);
    auto hasLayout = [](Type part) {
      return WalkResult(
          success(part.isIntOrIndexOrFloat() ||
                  isa<VectorType, ComplexType, DataLayoutTypeInterface>(part)));
    };
    if (isNew && !type.walk(hasLayout).wasInterrupted())
      entry->second = layout.getTypeSize(type).getKnownMinValue();
    return entry->second;
  }

  DataLayout layout;
  DenseMap<Type, uint64_t> known;
};

} // namespace

IrCounts slotbench::countIr(Operation *root) {
  IrCounts counts;
  onLargeStack([&] {
    SlotSizes sizes(root);
    root->walk([&](Operation *op) {
      counts.ops += op != root;
      counts.elements += 1 + op->getNumOperands() + op->getNumResults() +
                         op->getNumSuccessors();
      if (isSlot(op))
        addSlot(counts, sizes.bytesOf(op));
      for (Region &region : op->getRegions())
        for (Block &block : region) {
          counts.elements += block.getNumArguments();
          if (!block.isEntryBlock() || !isFunction(op))
            counts.blockArguments += block.getNumArguments();
        }
    });
  });
  return counts;
}

static uint64_t bytesOf(const llvm::AllocaInst &slot) {
  const auto *length = llvm::dyn_cast<llvm::ConstantInt>(slot.getArraySize());
  return SaturatingMultiply<uint64_t>(
      slot.getDataLayout()
          .getTypeStoreSize(slot.getAllocatedType())
          .getKnownMinValue(),
      length ? length->getLimitedValue() : 1);
}

IrCounts slotbench::countIr(const llvm::Module &module) {
  IrCounts counts;
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : instructions(function)) {
      ++counts.ops;
      counts.elements += 2 + instruction.getNumOperands();
      counts.blockArguments += llvm::isa<llvm::PHINode>(instruction);
      if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        addSlot(counts, bytesOf(*slot));
    }
  return counts;
}
