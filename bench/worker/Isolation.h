// How the worker keeps its surroundings out of a measurement, and explains its
// own death.

#ifndef SLOTBENCH_WORKER_ISOLATION_H
#define SLOTBENCH_WORKER_ISOLATION_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace slotbench {

/// Runs `action` in a copy of this process, and there on a new thread. Hash
/// tables make exact counts depend on addresses; a new thread has a new
/// heap and stack, whose addresses owe nothing to the lengths of paths and
/// arguments, the environment, or earlier calls. If the copy dies, this process
/// dies the same way.
void runIsolated(llvm::function_ref<void()> action);

/// Has a stack overflow on the main thread say so before the process dies. Call
/// it from `main`.
void explainStackOverflow();

} // namespace slotbench

#endif // SLOTBENCH_WORKER_ISOLATION_H
