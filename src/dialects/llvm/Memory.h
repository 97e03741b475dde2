// What promotion needs to know of the memory behind LLVM pointers, under one
// data layout. Offsets and sizes are in bytes.

#ifndef SLOTBENCH_DIALECTS_LLVM_MEMORY_H
#define SLOTBENCH_DIALECTS_LLVM_MEMORY_H

#include "src/dialects/llvm/Layout.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace slotbench::llvm_dialect {

class Memory final : public MemoryModel {
public:
  explicit Memory(mlir::Operation *scope) : scope(scope) {}

  /// Returns the data layout. Most functions never need it, so it is read on
  /// first use.
  Layout &getLayout() { return layout ? *layout : layout.emplace(scope); }

  /// Returns the size of `alloca` in bytes, or 0 if that is not a constant.
  uint64_t getSize(mlir::LLVM::AllocaOp alloca);

  /// Returns where `op` points if its base points to `address`. Sets
  /// `needsLayout` if that depends on a data layout that the module does not
  /// give. `getIndex` returns the constant value of an index operand.
  Address
  addIndices(mlir::LLVM::GEPOp op, Address address, bool &needsLayout,
             llvm::function_ref<std::optional<int64_t>(mlir::Value)> getIndex);

  Refusal measure(Allocation &allocation, Address &address) override;
  TypeFacts getFacts(mlir::Type type) override {
    return getLayout().get(type).facts;
  }
  Field getDeclaredField(const Allocation &allocation) override;
  void addFields(const Allocation &allocation, const Use &use,
                 llvm::SmallVectorImpl<Field> &fields) override;
  mlir::Type getPlainType(const Allocation &allocation, uint32_t size,
                          bool keepsUnitsApart) override;
  uint32_t getUntypedLimit() const override { return 128; }
  mlir::Value createUndefined(Editor &editor, mlir::Location location,
                              mlir::Type type) override {
    return editor.create<mlir::LLVM::UndefOp>(location, type, {});
  }
  mlir::Value assemble(Editor &editor, mlir::Location location, mlir::Type type,
                       llvm::ArrayRef<Fragment> fragments,
                       bool keepsUnitsApart) override;
  Fragments loadFromSource(Editor &editor, mlir::Operation *copy,
                           Field field) override;
  void storeToTarget(Editor &editor, mlir::Operation *copy, Field field,
                     llvm::ArrayRef<Fragment> fragments) override;
  bool canKeepPart(const Allocation &allocation) const override {
    return !allocation.needsLayout;
  }
  void moveKeptPart(Editor &editor, Allocation &allocation) override;
  void repeatOnRange(Editor &editor, mlir::Operation *op, uint32_t position,
                     uint32_t size) override;
  /// Defined in DebugInfo.cpp.
  void addDescriptions(Allocation &allocation) override;
  /// Defined in Choices.cpp.
  mlir::LogicalResult
  loadBeforeChoices(Editor &editor, Allocation &allocation,
                    llvm::DenseSet<mlir::Value> &tried) override;

private:
  void addFields(mlir::Type type, uint32_t offset,
                 llvm::SmallVectorImpl<Field> &fields);

  mlir::Operation *scope;
  std::optional<Layout> layout;
  /// A cache of the results of `getPlainType`. Asking the context for a type is
  /// far slower.
  llvm::SmallDenseMap<std::pair<uint32_t, unsigned>, mlir::Type, 8> plainTypes;
};

/// Returns whether `outer` is `type`, or has a member of that type at offset 0.
bool startsWith(mlir::Type outer, mlir::Type type);

/// The value of an `llvm.mlir.constant` that is an integer, sign-extended.
std::optional<int64_t> getIntegerConstant(mlir::Value value);

} // namespace slotbench::llvm_dialect

#endif // SLOTBENCH_DIALECTS_LLVM_MEMORY_H
