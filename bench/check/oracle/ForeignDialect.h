// A test dialect that promotion passes know only through MLIR's interfaces,
// like a user's dialect. Random programs use it under `--set foreign=1`. Its
// ops have the generic syntax. A cell is a variable that holds an i32.
//
//   foreign.var([initial]) -> cell  allocates; `initial` is its default value
//   foreign.record() -> record      allocates `kRecordFields` cells
//   foreign.field(record) -> cell   gives the cell that `index` names
//   foreign.get(cell) -> i32
//   foreign.set(cell, value)
//   foreign.add(cell, value) -> i32 adds to the cell, and gives its old value
//   foreign.free(cell)              an access that neither loads nor stores
//   foreign.pin(cell)               has no interface, so the cell must stay
//   foreign.branch(condition)       has two successors, and passes no values

#ifndef SLOTBENCH_CHECK_ORACLE_FOREIGNDIALECT_H
#define SLOTBENCH_CHECK_ORACLE_FOREIGNDIALECT_H

#include "mlir/IR/BuiltinOps.h"

namespace slotbench {

/// Does nothing if a plugin has taken the dialect's name.
void registerForeignDialect(mlir::MLIRContext &context);

/// Replaces the `foreign` ops, and the branches of `spirv`, with ops that MLIR
/// can lower. Random programs use `spirv` branches as an example of branches
/// that can carry only some types.
void lowerForeignOps(mlir::ModuleOp module);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_FOREIGNDIALECT_H
