// MLIR parses, clones, verifies and frees by recursion. Those steps get a large
// stack, so that only the pass under test can overflow the ordinary one.

#ifndef SLOTBENCH_IR_LARGESTACK_H
#define SLOTBENCH_IR_LARGESTACK_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace slotbench {

/// Runs `action` on a large stack, but on this thread. A second thread would
/// give the IR a `malloc` arena of its own, and make every later `malloc` take
/// locks.
void onLargeStack(llvm::function_ref<void()> action);

} // namespace slotbench

#endif // SLOTBENCH_IR_LARGESTACK_H
