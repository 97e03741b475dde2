// Conditionals and loops made of blocks, as a front end lowers them.

#ifndef SLOTBENCH_GENERATORS_EMIT_BRANCHES_H
#define SLOTBENCH_GENERATORS_EMIT_BRANCHES_H

#include "generators/emit/Program.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace slotbench::gen {

using Statements = llvm::function_ref<void()>;

/// `if (condition) thenArm(); else elseArm();`. The second arm may be null.
void emitBranch(Program &program, Value condition, Statements thenArm,
                Statements elseArm = nullptr);

/// A branch on one of `sources`, both arms of which update all of `targets`.
void emitDiamond(Program &program, Slots targets, Slots sources);

/// Adds one to `counter`, and returns the sum.
Value increment(Program &program, Slot counter);

/// `for (counter = 0; counter < bound; ++counter)`, in two halves, so that
/// loops nest without recursion. The body must not write the counter.
struct Loop {
  Slot counter;
  Block header, exit;
};
Loop beginLoop(Program &program, Slot counter, Value bound);
void endLoop(Program &program, const Loop &loop);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_BRANCHES_H
