// Writes the uses of a slot other than loads and stores. All of them need the
// `llvm` dialect, except for the calls that make an address escape.

#ifndef SLOTBENCH_GENERATORS_EMIT_INTRINSICS_H
#define SLOTBENCH_GENERATORS_EMIT_INTRINSICS_H

#include "generators/emit/Emitter.h"

namespace slotbench::gen {

/// Defines a function that takes the address of an i32 slot, adds `step` to the
/// slot, and returns the slot's old value.
void defineFetchAndAdd(Emitter &emitter, llvm::StringRef name, int32_t step);

/// Defines the function that `emitEscape` calls, at the top level.
void defineEscape(Emitter &emitter);
/// Passes the address of an i32 slot to a function, which changes the slot.
/// Returns the result of the call, which is the slot's old value.
Value emitEscape(Emitter &emitter, Slot slot);

/// `marker` is `start` or `end`.
void emitLifetimeMarker(Emitter &emitter, llvm::StringRef marker,
                        Value address);
void emitLifetimeStart(Emitter &emitter, Slot slot);
void emitLifetimeEnd(Emitter &emitter, Slot slot);

void emitMemset(Emitter &emitter, Slot target, Value byte, unsigned size);
/// `intrinsic` is `memcpy` or `memmove`. Unless `alignment` is 0, the op states
/// that both addresses have that alignment.
void emitCopy(Emitter &emitter, llvm::StringRef intrinsic, Slot target,
              Slot source, unsigned size, unsigned alignment = 0);

/// The address `offset` bytes into `slot`, accessed as `type`.
Slot emitView(Emitter &emitter, Slot slot, unsigned offset, Type type);
Value emitAddressSpaceCast(Emitter &emitter, Value pointer, Type type);

/// Writes, at the top level, the debug scope that `emitDebugDeclare` refers to.
/// Only one function may hold declarations, and it must be given the returned
/// location.
llvm::StringRef defineDebugScope(Emitter &emitter);
/// Writes an `llvm.intr.dbg.declare` of an i32 variable, with no location.
void emitDebugDeclare(Emitter &emitter, Slot slot);
/// Declares a variable of `size` bytes, with a location, so that the record is
/// translated to LLVM IR.
void emitDebugDeclare(Emitter &emitter, Value address, unsigned size);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_INTRINSICS_H
