// The operations of LLVM IR whose result depends on their operands alone.

#ifndef SLOTBENCH_CHECK_INTERPRETER_ARITHMETIC_H
#define SLOTBENCH_CHECK_INTERPRETER_ARITHMETIC_H

#include "bench/check/interpreter/Lanes.h"

namespace llvm {
class Constant;
class Instruction;
class Operator;
} // namespace llvm

namespace slotbench::interpreter {

using Operands = llvm::ArrayRef<const Lanes *>;

/// Whether `op` divides by zero or by poison, or overflows in dividing.
bool isUndefinedDivision(const llvm::Operator &op, Operands operands);

/// Computes integer operations, and those that only move elements or bits.
/// Returns false for any other operation. `result` must be empty.
bool compute(const llvm::Operator &op, Operands operands,
             const llvm::DataLayout &layout, Lanes &result);

/// Returns the result of LLVM's constant folder for `op`, or null. The folder
/// knows floating-point arithmetic and most intrinsics, but is slow.
llvm::Constant *fold(const llvm::Instruction &op, Operands operands,
                     const llvm::DataLayout &layout);

} // namespace slotbench::interpreter

#endif // SLOTBENCH_CHECK_INTERPRETER_ARITHMETIC_H
