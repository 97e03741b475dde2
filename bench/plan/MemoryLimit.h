// How much memory processes may take, alone and together.

#ifndef SLOTBENCH_PLAN_MEMORYLIMIT_H
#define SLOTBENCH_PLAN_MEMORYLIMIT_H

#include "llvm/Support/Error.h"

namespace slotbench {

/// Three quarters of the machine's memory, or of the container's if less.
uint64_t defaultMemoryLimit();

/// Reads a size such as `512M`, `1.5 GiB` or `1048576`. A K is 1024 bytes.
llvm::Expected<uint64_t> parseMemoryLimit(llvm::StringRef text);

/// How many child processes may run at once in `memoryBytes`, if each loads up
/// to `irBytes` of IR: at least one, and at most one for each usable core.
unsigned workersThatFit(uint64_t irBytes,
                        uint64_t memoryBytes = defaultMemoryLimit());

} // namespace slotbench

#endif // SLOTBENCH_PLAN_MEMORYLIMIT_H
