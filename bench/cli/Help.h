// Lays out --help. CLI11's own layout differs between its releases, and newer
// ones wrap the examples, which could then not be pasted.

#ifndef SLOTBENCH_CLI_HELP_H
#define SLOTBENCH_CLI_HELP_H

#include "bench/cli/CommandLine.h"

namespace slotbench {

/// The help of `chosen`, which is the program itself if it has no name.
void printHelp(llvm::raw_ostream &out, const CommandSyntax &chosen,
               llvm::ArrayRef<CommandSyntax> commands);

} // namespace slotbench

#endif // SLOTBENCH_CLI_HELP_H
