// Keeps this process's environment from changing its counts of instructions and
// allocations, and makes a stack overflow recognisable.

#ifndef SLOTBENCH_WORKER_ISOLATION_H
#define SLOTBENCH_WORKER_ISOLATION_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace slotbench {

/// Runs `action` on a new thread of a forked process. Hash tables make exact
/// counts depend on addresses. A new thread has a new heap and stack, whose
/// addresses do not depend on paths, arguments, the environment or earlier
/// calls. If the forked process dies, this process dies the same way.
void runIsolated(llvm::function_ref<void()> action);

/// Makes a stack overflow on the main thread print "stack overflow" before the
/// process dies. Call it from `main`.
void explainStackOverflow();

} // namespace slotbench

#endif // SLOTBENCH_WORKER_ISOLATION_H
