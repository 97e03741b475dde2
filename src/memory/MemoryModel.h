// What the memory behind one type of address means: how large things are, and
// how a value of one type is read from stored values of other types. There is a
// model for LLVM pointers and one for memrefs.
//
// Offsets and sizes are in units: bytes for LLVM, and elements for a memref. A
// piece is a range of an allocation that becomes one SSA value. A fragment is a
// range of a stored value.

#ifndef SLOTBENCH_MEMORY_MEMORYMODEL_H
#define SLOTBENCH_MEMORY_MEMORYMODEL_H

#include "src/memory/Allocation.h"
#include "src/memory/Editor.h"
#include "src/memory/Fragment.h"

namespace slotbench {

/// A range that some op accesses as one value.
struct Field {
  uint32_t offset, size;
  /// The type of the access, or null if the range is only copied or filled.
  mlir::Type type;

  uint32_t getEnd() const { return offset + size; }
};

struct TypeFacts {
  /// Its values cannot be converted to or from any other type.
  bool isOpaque = false;
  /// Its values do not hold every bit of their range, as with padding.
  bool isLossy = false;
  /// An access of another type would see bits that LLVM leaves unspecified.
  bool hasSpareBits = false;
  bool isAggregate = false, isVector = false, isPointer = false;
  /// It is a vector of i8, which front ends use for data of any type.
  bool isBytes = false;

  /// Returns whether a range of this type stays one piece, whatever else
  /// overlaps it.
  bool isIndivisible() const { return isOpaque || (isVector && !isBytes); }
};

class MemoryModel {
public:
  virtual ~MemoryModel() = default;

  /// Sets the size of `allocation`, and sets `address` to that of its start.
  virtual Refusal measure(Allocation &allocation, Address &address) = 0;

  virtual TypeFacts getFacts(mlir::Type type) = 0;

  /// Returns the range of the declared type. The field's type is null if the
  /// accesses may choose the type of the promoted value.
  virtual Field getDeclaredField(const Allocation &allocation) = 0;

  /// Adds the ranges at whose ends a splitter should cut for `use`.
  virtual void addFields(const Allocation &allocation, const Use &use,
                         llvm::SmallVectorImpl<Field> &fields) = 0;

  /// Returns a type of `size` units for data that has no type of its own. With
  /// `keepsUnitsApart`, poison in one unit of it does not spread to the others.
  virtual mlir::Type getPlainType(const Allocation &allocation, uint32_t size,
                                  bool keepsUnitsApart) = 0;

  /// The most units that a piece should have if no access names its type.
  virtual uint32_t getUntypedLimit() const = 0;

  virtual mlir::Value createUndefined(Editor &editor, mlir::Location location,
                                      mlir::Type type) = 0;

  /// Builds the value of `type` that memory with `fragments` in it would give.
  /// With `keepsUnitsApart`, poison in one fragment does not spread to the
  /// others, so parts of the value can be read again.
  virtual mlir::Value assemble(Editor &editor, mlir::Location location,
                               mlir::Type type,
                               llvm::ArrayRef<Fragment> fragments,
                               bool keepsUnitsApart) = 0;

  /// Loads `field` of the data that `copy` copies, from its source.
  virtual Fragments loadFromSource(Editor &editor, mlir::Operation *copy,
                                   Field field) = 0;

  /// Stores `field` of the data that `copy` copies, to its target.
  virtual void storeToTarget(Editor &editor, mlir::Operation *copy, Field field,
                             llvm::ArrayRef<Fragment> fragments) = 0;

  // The next three functions serve allocations of which a part stays in memory.

  virtual bool canKeepPart(const Allocation &allocation) const { return false; }

  /// Makes a smaller allocation for the pieces that stay in memory, and points
  /// their accesses at it.
  virtual void moveKeptPart(Editor &editor, Allocation &allocation) {}

  /// Creates a shorter form of the copy or fill `op`, which covers only the
  /// `size` units at `position` in its data.
  virtual void repeatOnRange(Editor &editor, mlir::Operation *op,
                             uint32_t position, uint32_t size) {}

  /// Records in each piece which source variables it holds, from the debug
  /// records in `allocation.variables`.
  virtual void addDescriptions(Allocation &allocation) {}

  /// Rewrites the selects and branches that choose between the allocation's
  /// address and others, so that they choose between loaded values. Fails if it
  /// rewrites none. Many allocations may share one select, so `tried` has the
  /// chosen values that need no second look.
  virtual mlir::LogicalResult
  loadBeforeChoices(Editor &editor, Allocation &allocation,
                    llvm::DenseSet<mlir::Value> &tried) {
    return mlir::failure();
  }
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_MEMORYMODEL_H
