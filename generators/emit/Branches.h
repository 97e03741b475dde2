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

/// Writes an if-else that tests one of `sources`, and updates all of `targets`
/// in both arms.
void emitDiamond(Program &program, Slots targets, Slots sources);

/// Adds one to `counter`, and returns the sum.
Value increment(Program &program, Slot counter);

/// A loop `for (counter = 0; counter < bound; ++counter)` whose body is being
/// written. It is begun and ended by separate calls, so that loops can nest
/// without recursion. The body must not write the counter.
struct Loop {
  Slot counter;
  Block header, exit;
};
Loop beginLoop(Program &program, Slot counter, Value bound);
void endLoop(Program &program, const Loop &loop);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_BRANCHES_H
