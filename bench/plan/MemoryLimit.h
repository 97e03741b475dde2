// How much memory a process may take.

#ifndef SLOTBENCH_PLAN_MEMORYLIMIT_H
#define SLOTBENCH_PLAN_MEMORYLIMIT_H

#include "llvm/Support/Error.h"

namespace slotbench {

/// Three quarters of this machine's memory.
uint64_t defaultMemoryLimit();

/// Reads a size such as `512M`, `1.5 GiB` or `1048576`. Units are powers of
/// two.
llvm::Expected<uint64_t> parseMemoryLimit(llvm::StringRef text);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_MEMORYLIMIT_H
