// A dialect's *model* is what the promoters know of its ops. Each model is one
// file in src/dialects/, and one line in Dialects.def there. The ops of a
// dialect without a model go through MLIR's interfaces; see Hooks.h.

#ifndef SLOTBENCH_MEMORY_DIALECTMODEL_H
#define SLOTBENCH_MEMORY_DIALECTMODEL_H

#include "src/memory/MemoryModel.h"
#include "src/memory/PointerIndex.h"

namespace slotbench {

class Resolver;

enum class OpKind : uint8_t {
  None,
  /// A load, whose one result is the loaded value.
  Load,
  /// A store, whose first operand is the stored value.
  Store,
  LifetimeStart,
  LifetimeEnd,
  /// Declares a source variable to live at its operand.
  Declaration,
  /// May access a slot in some other way.
  OtherAccess,
  /// Allocates the memory at its one result.
  Allocator,
};

class DialectModel;

/// The facts that hold for every op of one name.
struct OpClass {
  static constexpr uint8_t kNeverVolatile = 0xFF;

  OpKind kind = OpKind::None;
  /// The offset, in the op's properties, of the attribute that is set if the op
  /// is volatile.
  uint8_t volatileOffset = kNeverVolatile;
  /// Whether it is an allocator of a dialect without a model, whose slots only
  /// MLIR's interfaces describe.
  bool isForeignAllocator = false;
  /// Whether every address that it takes escapes, as the arguments of a call
  /// do.
  bool capturesAddresses = false;
  /// Whether it implements `BranchOpInterface`.
  bool isBranch = false;
  /// Null for a dialect without a model.
  DialectModel *dialect = nullptr;

  /// Returns the index of the operand that is the address. It is only for the
  /// kinds from `Load` to `Declaration`.
  unsigned getAddressIndex() const { return kind == OpKind::Store ? 1 : 0; }

  /// For a load or a store, the type of the value that it moves.
  mlir::Type getAccessedType(mlir::Operation *op) const {
    return kind == OpKind::Load ? op->getResult(0).getType()
                                : op->getOperand(0).getType();
  }

  bool isVolatile(mlir::Operation *op) const {
    return volatileOffset != kNeverVolatile &&
           *reinterpret_cast<const mlir::Attribute *>(
               release::getProperties(op) + volatileOffset);
  }

  /// Returns whether `op` is a non-volatile load or store of a `type`.
  bool accessesAs(mlir::Operation *op, mlir::Type type) const {
    return (kind == OpKind::Load || kind == OpKind::Store) &&
           getAccessedType(op) == type && !isVolatile(op);
  }
};

class DialectModel {
public:
  virtual ~DialectModel() = default;

  virtual OpClass classify(mlir::TypeID op) const { return {}; }

  /// Tells `resolver` what `use`, a use of `address`, does. Returns nothing for
  /// an op that the model does not know.
  virtual std::optional<Refusal>
  resolveUse(mlir::OpOperand &use, Address address, Resolver &resolver) {
    return std::nullopt;
  }

  // For a dialect with an allocator.

  /// The type that `allocator` declares.
  virtual mlir::Type getDeclaredType(mlir::Operation *allocator) const {
    return {};
  }
  /// Returns the reason why the memory of `allocator` can never be promoted, or
  /// null.
  virtual const char *checkAllocator(mlir::Operation *allocator,
                                     bool maySplit) const {
    return nullptr;
  }
  /// Returns whether a load or a store of a `type` covers exactly the aggregate
  /// that `allocator` declares. If all its accesses are of that type, the
  /// aggregate can be promoted as one value of it.
  virtual bool isFilledBy(mlir::Operation *allocator, mlir::Type type) {
    return false;
  }
  /// Returns the model of the memory at `address`, whose type is of this
  /// dialect.
  virtual MemoryModel *getMemoryModel(mlir::Value address) { return nullptr; }

  // For a dialect with debug records.

  /// Returns whether `declaration` places its variable exactly at its operand,
  /// with no offset or other expression.
  virtual bool isPlainDeclaration(mlir::Operation *declaration) const {
    return false;
  }
  /// Creates a debug record which says that the variable of `record` now has
  /// `value`. If `expression` is null, that of `record` is used.
  virtual void describe(Editor &editor, mlir::Operation *record,
                        mlir::Attribute expression, mlir::Value value) const {}

  // For a dialect with branches.

  /// Returns whether the dialect's branches can pass a value of `type`, or
  /// nothing if the model does not know.
  virtual std::optional<bool> canBranchWith(mlir::Type type) const {
    return std::nullopt;
  }
  /// Appends the first `counts[0]` of `values` to the operands that `branch`
  /// passes to its first successor, and so on. Fails for an unknown branch.
  virtual mlir::LogicalResult
  appendSuccessorOperands(mlir::Operation *branch,
                          llvm::ArrayRef<mlir::Value> values,
                          llvm::ArrayRef<uint32_t> counts) const {
    return mlir::failure();
  }
  /// Returns whether `op` must stay the first op of its block, as a landing pad
  /// must.
  virtual bool staysFirst(mlir::Operation *op) const { return false; }
};

/// Returns null for a dialect without a model. It is defined in
/// src/dialects/Dialects.cpp.
std::unique_ptr<DialectModel> createDialectModel(llvm::StringRef dialect);

/// The dialect models of one thread, and a cache of the class of each op name.
class Dialects {
public:
  Dialects() { indices.reset(128); }

  const OpClass &classOf(mlir::Operation *op) {
    uint32_t index =
        indices.lookup(op->getName().getAsOpaquePointer(),
                       [&](uint32_t at) { return classes[at].first; });
    return classes[index != ssa::kNone ? index : addClass(op->getName())]
        .second;
  }

  /// Null if no model knows the type of `address`.
  MemoryModel *getMemoryModel(mlir::Value address);

  /// Places `builder` as early in `block` as an op may stand.
  void setInsertionPointToTop(mlir::OpBuilder &builder, mlir::Block *block);

private:
  uint32_t addClass(mlir::OperationName name);
  DialectModel *getModel(llvm::StringRef dialect);

  /// The name of each op that was met, as an opaque pointer, and its class.
  llvm::SmallVector<std::pair<const void *, OpClass>, 32> classes;
  PointerIndex indices;
  llvm::SmallVector<std::pair<llvm::StringRef, std::unique_ptr<DialectModel>>,
                    6>
      models;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_DIALECTMODEL_H
