// The uses of a slot that need none of the dialect's hooks.
//
// Nearly every use in real code is a whole, non-volatile load or store, a
// lifetime marker or a debug declaration. For these the hooks' answers are
// known, and asking for them would cost several times as much as the rewrite.

#ifndef SLOTBENCH_PROMOTE_DIRECTUSE_H
#define SLOTBENCH_PROMOTE_DIRECTUSE_H

#include "mlir/IR/Builders.h"

namespace slotbench {

enum class DirectKind : uint8_t {
  None,
  /// Its one result is the content of the slot.
  Load,
  /// Its first operand becomes the content of the slot.
  Store,
  /// The content of the slot is undefined after it.
  LifetimeStart,
  LifetimeEnd,
};

/// What an op of this name is, where it is a direct use at all.
DirectKind getDirectKind(mlir::OperationName name);

/// The number of the operand by which an op of `kind` names the slot.
inline unsigned getAddressIndex(DirectKind kind) {
  return kind == DirectKind::Store ? 1 : 0;
}

/// The kind of `use`, a use of a slot that holds a `slotType`.
DirectKind classifyUse(mlir::OpOperand &use, mlir::Type slotType);

/// Is `op` known to allocate one slot, to go with it, and to need no hook while
/// that slot has only direct uses?
bool isPlainAllocator(mlir::Operation *op);

/// Does `op` declare a source variable to live at its operand? On the address
/// of a plain allocator, all that its hooks do is `describe` each value.
bool isDeclaration(mlir::Operation *op);

/// Builds the record that the variable of `declaration` now holds `value`.
void describe(mlir::Operation *declaration, mlir::Value value,
              mlir::OpBuilder &builder);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_DIRECTUSE_H
