// What the memref, affine and vector dialects share: they all access memrefs,
// in which offsets and sizes are counted in elements.
//
// For an address into a buffer, `Address::pointee` is a memref type whose
// static sizes, strides and offset say where its elements are in the
// allocation. It is null if those are not constants.

#ifndef SLOTBENCH_DIALECTS_BUFFERS_H
#define SLOTBENCH_DIALECTS_BUFFERS_H

#include "src/memory/Resolver.h"

namespace slotbench {

/// An index into a memref. Nothing if it is not a constant.
using Index = std::optional<int64_t>;

/// Records an access to the block of elements that starts at `indices`, and has
/// `shape` in the last dimensions. `use.type` is the type of the whole loaded
/// or stored value, or null for a copy. Defined in MemRef.cpp.
Refusal addBufferAccess(Use use, Address address, llvm::ArrayRef<Index> indices,
                        llvm::ArrayRef<int64_t> shape, Resolver &resolver);

/// Calls `addBufferAccess` for a load or a store. If `operand` is the stored
/// value, it records a store of the address instead. In MemRef.cpp.
Refusal addBufferLoadOrStore(mlir::OpOperand &operand, Address address,
                             llvm::ArrayRef<Index> indices,
                             llvm::ArrayRef<int64_t> shape, Resolver &resolver);

/// Calls `addBufferLoadOrStore` for a load or a store of a vector of elements.
/// In Vector.cpp.
Refusal addVectorAccess(mlir::OpOperand &use, mlir::VectorType type,
                        llvm::ArrayRef<Index> indices, Address address,
                        Resolver &resolver);

inline llvm::SmallVector<Index, 4>
getIndices(mlir::ValueRange values, Address &address, Resolver &resolver) {
  llvm::SmallVector<Index, 4> indices;
  for (mlir::Value value : values)
    indices.push_back(resolver.getConstant(value, address.dependsOnLoad));
  return indices;
}

/// Builds a value of `type`, which is an element or a vector of elements, from
/// `fragments`, which are ranges of other such values. `type` or one of those
/// values must be a vector. Defined in Vector.cpp.
mlir::Value assembleElements(Editor &editor, mlir::Location location,
                             mlir::Type type,
                             llvm::ArrayRef<Fragment> fragments);

} // namespace slotbench

#endif // SLOTBENCH_DIALECTS_BUFFERS_H
