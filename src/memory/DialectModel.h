// What the promoters know of the ops of one dialect. Each model is one file in
// src/dialects/, and one line in the table there. The ops of any other dialect
// go through MLIR's interfaces; see Hooks.h.

#ifndef SLOTBENCH_MEMORY_DIALECTMODEL_H
#define SLOTBENCH_MEMORY_DIALECTMODEL_H

#include "src/memory/MemoryModel.h"
#include "src/memory/PointerMap.h"

namespace slotbench {

class Resolver;

enum class OpKind : uint8_t {
  None,
  /// Gives the content of a slot as its one result, if their types agree.
  Load,
  /// Makes its first operand the content of a slot, if their types agree.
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

/// What holds of every op with some name.
struct OpClass {
  static constexpr uint8_t kNeverVolatile = 0xFF;

  OpKind kind = OpKind::None;
  /// Where its properties have an attribute that is set if it is volatile.
  uint8_t volatileOffset = kNeverVolatile;
  /// Whether it allocates slots that only its hooks know.
  bool isForeignAllocator = false;
  /// Null for a dialect without a model.
  DialectModel *dialect = nullptr;

  /// For the kinds from `Load` to `Declaration`.
  unsigned getAddressIndex() const { return kind == OpKind::Store ? 1 : 0; }

  /// Is `op` a non-volatile load or store of a `type`?
  bool accessesAs(mlir::Operation *op, mlir::Type type) const {
    if (kind == OpKind::Load
            ? op->getResult(0).getType() != type
            : kind != OpKind::Store || op->getOperand(0).getType() != type)
      return false;
    return volatileOffset == kNeverVolatile ||
           !*reinterpret_cast<const mlir::Attribute *>(
               release::getProperties(op) + volatileOffset);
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
  /// Why the memory of `allocator` can never become a value, if it cannot.
  virtual const char *checkAllocator(mlir::Operation *allocator,
                                     bool maySplit) const {
    return nullptr;
  }
  /// The meaning of the memory at `address`, a value of the dialect's type.
  virtual MemoryModel *getMemoryModel(mlir::Value address) { return nullptr; }

  // For a dialect with debug records.

  /// Does `declaration` place its variable at the very address that it names?
  virtual bool isPlainDeclaration(mlir::Operation *declaration) const {
    return false;
  }
  /// Records that the variable of `record` now has `value`. A null `expression`
  /// stands for that of `record`.
  virtual void describe(Editor &editor, mlir::Operation *record,
                        mlir::Attribute expression, mlir::Value value) const {}

  // For a dialect with branches.

  /// Can its branches pass a value of `type`? Nothing if it does not know.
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
  /// Must `op` stay the first op of its block?
  virtual bool staysFirst(mlir::Operation *op) const { return false; }
};

/// Returns null for a dialect without a model. The table defines it.
std::unique_ptr<DialectModel> createDialectModel(llvm::StringRef dialect);

/// One thread's models, and the classes of the ops that it has met.
class Dialects {
public:
  Dialects() { indices.reset(48); }

  const OpClass &classOf(mlir::Operation *op) {
    uint32_t index = indices.lookup(op->getName().getAsOpaquePointer());
    return classes[index != ssa::kNone ? index : addClass(op->getName())];
  }

  /// Null if no model knows the type of `address`.
  MemoryModel *getMemoryModel(mlir::Value address);

  /// Places `builder` as early in `block` as an op may stand.
  void setInsertionPointToTop(mlir::OpBuilder &builder, mlir::Block *block);

private:
  uint32_t addClass(mlir::OperationName name);
  DialectModel *getModel(llvm::StringRef dialect);

  PointerMap indices;
  llvm::SmallVector<OpClass, 32> classes;
  llvm::SmallVector<std::pair<llvm::StringRef, std::unique_ptr<DialectModel>>,
                    6>
      models;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_DIALECTMODEL_H
