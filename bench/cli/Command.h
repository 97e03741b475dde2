// What a command is. Each has a file of its own and a line in Commands.def.

#ifndef SLOTBENCH_CLI_COMMAND_H
#define SLOTBENCH_CLI_COMMAND_H

#include "bench/cli/CommandLine.h"

#include <memory>

namespace slotbench {

/// How a command that did its job ended. One that could not returns an error.
enum class Outcome {
  Passed, ///< Exit code 0.
  Failed, ///< Exit code 1: a regression or a failed check.
};

class Command {
public:
  virtual ~Command() = default;

  /// Binds options to members, and gives at least one example. Runs for every
  /// command at each start, so it must do nothing slow.
  virtual void declare(CLI::App &app) = 0;

  /// Writes results to `llvm::outs()`. The caller prints an error, and exits
  /// with code 2.
  virtual llvm::Expected<Outcome> run() = 0;
};

#define SLOTBENCH_COMMAND(FACTORY, NAME, SUMMARY)                              \
  std::unique_ptr<Command> FACTORY();
#include "bench/cli/Commands.def"

/// The program's arguments, its own name first.
llvm::ArrayRef<const char *> getArguments();

} // namespace slotbench

#endif // SLOTBENCH_CLI_COMMAND_H
