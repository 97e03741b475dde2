// Turns the program's arguments into a command that is ready to run.

#ifndef SLOTBENCH_CLI_COMMANDLINE_H
#define SLOTBENCH_CLI_COMMANDLINE_H

#include "bench/cli/Options.h"

namespace slotbench {

/// A command, or a group of commands, as the parser sees it.
struct CommandSyntax {
  /// `run`, or `history add` for a command in the group `history`.
  llvm::StringRef name;
  llvm::StringRef summary;
  Options options;
};

/// Stores the options of the command that `arguments` name, and returns its
/// index in `commands`. Returns nothing once it has answered --help or
/// --version.
llvm::Expected<std::optional<size_t>>
parseCommandLine(llvm::ArrayRef<CommandSyntax> commands,
                 llvm::ArrayRef<const char *> arguments);

} // namespace slotbench

#endif // SLOTBENCH_CLI_COMMANDLINE_H
