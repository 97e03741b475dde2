// Command lines as people type and paste them. We never run a shell ourselves.

#ifndef SLOTBENCH_SUPPORT_SHELL_H
#define SLOTBENCH_SUPPORT_SHELL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace slotbench {

/// Returns a line that a POSIX shell splits into exactly `arguments`.
std::string shellCommand(llvm::ArrayRef<std::string> arguments);

/// Splits `line` into words by a POSIX shell's rules for quotes and
/// backslashes. Nothing is expanded, and `|`, `;` and `>` are plain characters.
llvm::Expected<std::vector<std::string>> splitCommand(llvm::StringRef line);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_SHELL_H
