// Writes any region op of `scf` or `affine` from one description, `RegionOp`.

#ifndef SLOTBENCH_GENERATORS_EMIT_REGIONS_H
#define SLOTBENCH_GENERATORS_EMIT_REGIONS_H

#include "generators/emit/Branches.h"

namespace slotbench::gen {

enum class RegionKind : uint8_t {
  For,
  If,
  While,
  IndexSwitch,
  ExecuteRegion,
  AffineFor,
  AffineIf,
  Forall,
  Parallel,
  AffineParallel,
};

/// The `scf` ops that a slot can be written in and still be promoted.
inline constexpr RegionKind kSequentialKinds[] = {
    RegionKind::For, RegionKind::If, RegionKind::While, RegionKind::IndexSwitch,
    RegionKind::ExecuteRegion};

struct RegionOp {
  RegionKind kind;
  /// The operand that controls the op. It is an i1 for `If` and
  /// `ExecuteRegion`, an affine symbol for the affine ops, and otherwise an
  /// i32: a selector or a trip count.
  Value control;
  /// If set, the op has an i32 result, and a loop carries it starting from this
  /// value. It must not be set for `Forall`.
  std::optional<Value> initial;
  /// Whether `body` is called for a second piece of code, arm 1, as well as for
  /// the op's main body, arm 0. Depending on the op, arm 1 is the else region,
  /// the default case, the condition region of a while, a second exit block, or
  /// the reduction.
  bool secondArm = false;
  /// Writes an arm, and returns what it yields if the op has a result. `value`
  /// is the iteration number in a parallel loop; elsewhere it is the carried
  /// or the initial value, if there is one.
  llvm::function_ref<Value(unsigned arm, Value value)> body;
};

/// Returns the op's result, which exists only if `op.initial` does.
Value emitRegionOp(Program &program, const RegionOp &op);

/// Puts `body` in the main region of an op that has no result.
void emitPlainRegionOp(Program &program, RegionKind kind, Value control,
                       Statements body);

/// Puts `body` in a sequential `scf` op with no results. A loop runs `trips`
/// times. Any other op reads `steering`, and enters `body` for most values.
void emitNested(Program &program, RegionKind kind, Slot steering, Value trips,
                Statements body);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_REGIONS_H
