// Runs tasks on several cores. Unlike llvm::parallelFor, it starts them in
// order, so a caller can put the longest first.

#ifndef SLOTBENCH_SUPPORT_PARALLEL_H
#define SLOTBENCH_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace slotbench {

/// Calls `task` for each index below `count`, on `jobs` threads; zero means one
/// for each core that this process may use.
void runInParallel(size_t count, unsigned jobs,
                   llvm::function_ref<void(size_t)> task);

/// Like `runInParallel`, for tasks that can fail. Returns the first error, and
/// drops the tasks that had not begun by then.
llvm::Error tryInParallel(size_t count,
                          llvm::function_ref<llvm::Error(size_t)> task,
                          unsigned jobs = 0);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PARALLEL_H
