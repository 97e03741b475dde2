// How the interpreter holds a value of LLVM IR.

#ifndef SLOTBENCH_CHECK_INTERPRETER_LANES_H
#define SLOTBENCH_CHECK_INTERPRETER_LANES_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class DataLayout;
class Type;
} // namespace llvm

namespace slotbench::interpreter {

/// One integer, float or pointer, which is poison wholly or not at all.
struct Lane {
  llvm::APInt bits;
  bool isPoison = false;
};

/// A scalar is one lane. A vector, an array or a struct is the lanes of its
/// elements, in order.
using Lanes = llvm::SmallVector<Lane, 1>;

/// Returns the number of lanes in a value of `type`, or the largest `uint64_t`
/// if that is not fixed, as for a scalable vector.
uint64_t countLanes(llvm::Type *type);

/// The width of each lane of a scalar or a vector.
unsigned getLaneWidth(llvm::Type *type, const llvm::DataLayout &layout);

/// Appends the lanes of a value of `type`. `make` is called for each lane, with
/// its width in bits.
void appendLanes(Lanes &lanes, llvm::Type *type, const llvm::DataLayout &layout,
                 llvm::function_ref<Lane(unsigned width)> make);

/// Performs a `bitcast`: returns the same bits in lanes of `width`. A new lane
/// is poison if any of its bits comes from a poison lane.
Lanes regroup(llvm::ArrayRef<Lane> lanes, unsigned width,
              const llvm::DataLayout &layout);

} // namespace slotbench::interpreter

#endif // SLOTBENCH_CHECK_INTERPRETER_LANES_H
