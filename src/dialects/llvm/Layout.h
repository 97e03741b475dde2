// The sizes, offsets and byte order of LLVM types under one data layout.
//
// The layout comes from the DLTI specs around an op, and where they are silent
// from `llvm.data_layout`. With neither, we must guess: MLIR aligns wide
// integers to 4 bytes, and the common 64-bit targets align them to their size.
// Each size and offset is then computed both ways, and is *certain* only if the
// two agree.

#ifndef SLOTBENCH_DIALECTS_LLVM_LAYOUT_H
#define SLOTBENCH_DIALECTS_LLVM_LAYOUT_H

#include "src/memory/MemoryModel.h"

#include "mlir/IR/BuiltinAttributes.h"

#include <map>

namespace slotbench::llvm_dialect {

struct TypeLayout {
  /// An aggregate with more scalars than this is never taken apart.
  static constexpr uint32_t kMaxLeaves = 1024;

  /// The bytes that a store writes. 1 for a type without a size.
  uint64_t size = 1;
  uint64_t alignment = 1;
  /// The size and alignment under MLIR's default layout, if the layout is
  /// guessed.
  uint64_t otherSize = 1, otherAlignment = 1;
  /// The number of scalars and vectors in it, counted up to `kMaxLeaves + 1`.
  uint32_t numLeaves = 1;
  /// For a struct, the index of its first field in `Layout::fieldOffsets`.
  uint32_t firstField = 0;
  bool isSized = false;
  /// Whether the offsets of all its parts are certain.
  bool hasCertainOffsets = true;
  bool hasNonIntegralPointer = false;
  TypeFacts facts = {.isOpaque = true};

  uint64_t getStride() const { return llvm::alignTo(size, alignment); }
  uint64_t getOtherStride() const {
    return llvm::alignTo(otherSize, otherAlignment);
  }
  bool isCertain() const { return hasCertainOffsets && size == otherSize; }
};

/// A scalar or vector inside an aggregate.
struct Leaf : Fragment {
  mlir::Type type;
  /// Its position in the aggregate, in the form that `llvm.extractvalue` takes.
  mlir::DenseI64ArrayAttr path;
};

class Layout {
public:
  /// `scope` is the closest op that may set a layout.
  explicit Layout(mlir::Operation *scope);

  bool isBigEndian() const { return bigEndian; }
  /// Whether the module gives a data layout, so that every size and offset is
  /// certain.
  bool isComplete() const { return complete; }

  TypeLayout get(mlir::Type type) {
    auto entry = layouts.find(type);
    return entry != layouts.end() ? entry->second : compute(type);
  }
  uint64_t getFieldOffset(const TypeLayout &record, size_t field) const {
    return fieldOffsets[record.firstField + field];
  }

  /// Returns the leaves of `aggregate`, sorted by offset. It must have no more
  /// than `TypeLayout::kMaxLeaves`.
  llvm::ArrayRef<Leaf> getLeaves(mlir::Type aggregate);

private:
  struct PointerSpec {
    uint64_t size, alignment;
  };

  void readString(llvm::StringRef text);
  void readEntry(mlir::DataLayoutEntryInterface entry);
  TypeLayout compute(mlir::Type root);
  TypeLayout computeScalar(mlir::Type type) const;
  TypeLayout computeVector(mlir::VectorType type) const;
  TypeLayout computeAggregate(mlir::Type type);

  bool bigEndian = false, complete = false;
  /// Alignments in bytes, by width in bits.
  std::map<uint64_t, uint64_t> integers, floats, vectors;
  /// The size and alignment of a pointer, for each address space.
  llvm::SmallDenseMap<unsigned, PointerSpec> pointers;
  llvm::SmallVector<unsigned, 4> nonIntegralSpaces;

  llvm::DenseMap<mlir::Type, TypeLayout> layouts;
  llvm::SmallVector<uint64_t, 0> fieldOffsets;
  llvm::DenseMap<mlir::Type, std::vector<Leaf>> leaves;
};

} // namespace slotbench::llvm_dialect

#endif // SLOTBENCH_DIALECTS_LLVM_LAYOUT_H
