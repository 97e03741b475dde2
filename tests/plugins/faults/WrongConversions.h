// Faults in the conversion between a slot's value and an access of another
// type. Each rewrites accesses as a faulty promoter would, and leaves the slot.

#ifndef SLOTBENCH_TESTS_PLUGINS_FAULTS_WRONGCONVERSIONS_H
#define SLOTBENCH_TESTS_PLUGINS_FAULTS_WRONGCONVERSIONS_H

#include "mlir/IR/BuiltinOps.h"

/// Makes a narrow store of an `and` and an `or`, with no `freeze`.
void maskOverPoison(mlir::ModuleOp module);
/// Makes a narrow load of a `trunc`, whatever the byte order.
void assumeLittleEndian(mlir::ModuleOp module);
/// Takes a copy for a whole one if MLIR's default layout says so, whatever
/// `llvm.data_layout` says.
void copyByDefaultLayout(mlir::ModuleOp module);
/// Reads a pointer back in another address space with an `addrspacecast`.
void castRereadPointer(mlir::ModuleOp module);
/// Stores any pointer as the result of a `ptrtoint`, non-integral or not.
void passPointerThroughInteger(mlir::ModuleOp module);
/// Gives each load the alignment of its type.
void overstateAlignment(mlir::ModuleOp module);

#endif // SLOTBENCH_TESTS_PLUGINS_FAULTS_WRONGCONVERSIONS_H
