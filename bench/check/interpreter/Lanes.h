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

/// The bits of one integer, float or pointer. It is poison wholly or not at
/// all.
struct Lane {
  llvm::APInt bits;
  bool isPoison = false;
};

/// A scalar is one lane. A vector, an array or a struct is the lanes of its
/// elements, in order.
using Lanes = llvm::SmallVector<Lane, 1>;

/// The number of lanes in a value of `type`. It is the largest number if the
/// type has no lanes of fixed size, as a scalable vector has none.
uint64_t countLanes(llvm::Type *type);

/// The width of each lane of a scalar or a vector.
unsigned getLaneWidth(llvm::Type *type, const llvm::DataLayout &layout);

/// Appends a value of `type`, each lane of which `make` gives from its width.
void appendLanes(Lanes &lanes, llvm::Type *type, const llvm::DataLayout &layout,
                 llvm::function_ref<Lane(unsigned width)> make);

/// A `bitcast`: the same bits in lanes of `width`. A new lane is poison if any
/// of its bits comes from a poison lane.
Lanes regroup(llvm::ArrayRef<Lane> lanes, unsigned width,
              const llvm::DataLayout &layout);

} // namespace slotbench::interpreter

#endif // SLOTBENCH_CHECK_INTERPRETER_LANES_H
