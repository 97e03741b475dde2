// A command is a function with a file of its own and a line in Commands.def. It
// binds its options to variables, gives at least one example, calls
// `parseOptions`, and then does its job. It writes its results to
// `llvm::outs()`.

#ifndef SLOTBENCH_CLI_COMMAND_H
#define SLOTBENCH_CLI_COMMAND_H

#include "bench/cli/CommandLine.h"

namespace slotbench {

/// The result of a command that ran to its end. Errors go to `orExit` instead.
enum class Outcome {
  Passed, ///< Exit code 0.
  Failed, ///< Exit code 1: a regression or a failed check.
};

#define SLOTBENCH_COMMAND(FUNCTION, ...) Outcome FUNCTION(CLI::App &app);
#include "bench/cli/Commands.def"

Outcome runChosenCommand();

/// Flushes standard output, prints `error` if it is a failure, and ends the
/// program: with code 2 after any error, and otherwise with `code`.
[[noreturn]] void exitWith(llvm::Error error, int code = 0);

inline void orExit(llvm::Error error) {
  if (error)
    exitWith(std::move(error));
}

template <typename T>
T orExit(llvm::Expected<T> value) {
  orExit(value.takeError());
  return std::move(*value);
}

/// The program's arguments, its own name first.
llvm::ArrayRef<const char *> getArguments();

} // namespace slotbench

#endif // SLOTBENCH_CLI_COMMAND_H
