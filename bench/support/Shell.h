// Command lines for people to paste. We never run a shell ourselves.

#ifndef SLOTBENCH_SUPPORT_SHELL_H
#define SLOTBENCH_SUPPORT_SHELL_H

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace slotbench {

/// A line that a POSIX shell splits into exactly `arguments`.
std::string shellCommand(llvm::ArrayRef<std::string> arguments);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_SHELL_H
