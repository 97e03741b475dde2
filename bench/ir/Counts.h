// Counts ops, slots and block arguments: the size of an input, and the quality
// of an output.

#ifndef SLOTBENCH_IR_COUNTS_H
#define SLOTBENCH_IR_COUNTS_H

#include <cstdint>
#include <optional>

namespace llvm {
class Module;
} // namespace llvm
namespace mlir {
class Operation;
} // namespace mlir

namespace slotbench {

struct IrCounts {
  uint64_t ops = 0;
  /// The number of alloca-like ops, whether or not their uses allow promotion.
  uint64_t slots = 0;
  /// The total size of the slots, unless their types are unknown. Splitting a
  /// slot can raise `slots`, but never this.
  std::optional<uint64_t> slotBytes = 0;
  /// Block arguments other than functions' parameters. In LLVM IR, phis.
  uint64_t blockArguments = 0;
  /// Ops, operands, results, successors and block arguments: a size that also
  /// grows when one op gets wider.
  uint64_t elements = 0;
};

IrCounts countIr(mlir::Operation *root);
IrCounts countIr(const llvm::Module &module);

} // namespace slotbench

#endif // SLOTBENCH_IR_COUNTS_H
