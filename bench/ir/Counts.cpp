// Counts ops, slots and block arguments, in MLIR and in LLVM IR.

#include "bench/ir/Counts.h"
#include "bench/ir/LargeStack.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace slotbench;

static uint64_t countBlockArguments(Operation *op) {
  uint64_t count = 0;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.isEntryBlock() || !isa<FunctionOpInterface>(op))
        count += block.getNumArguments();
  return count;
}

IrCounts slotbench::countIr(Operation *root) {
  IrCounts counts;
  onLargeStack([&] {
    root->walk([&](Operation *op) {
      counts.ops += op != root;
      counts.slots += isa<PromotableAllocationOpInterface>(op);
      counts.blockArguments += countBlockArguments(op);
    });
  });
  return counts;
}

IrCounts slotbench::countIr(const llvm::Module &module) {
  IrCounts counts;
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : instructions(function)) {
      ++counts.ops;
      counts.slots += instruction.getOpcode() == llvm::Instruction::Alloca;
      counts.blockArguments +=
          instruction.getOpcode() == llvm::Instruction::PHI;
    }
  return counts;
}
