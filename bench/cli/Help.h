// Lays out --help. CLI11's own layout differs between its releases, and newer
// ones wrap the examples, which could then not be pasted.

#ifndef SLOTBENCH_CLI_HELP_H
#define SLOTBENCH_CLI_HELP_H

#include "bench/cli/CommandLine.h"

namespace slotbench {

/// Prints the help of the program, of a group of commands, or of one command.
void printHelp(llvm::raw_ostream &out, const CLI::App &app);

} // namespace slotbench

#endif // SLOTBENCH_CLI_HELP_H
