// The slotbench program: runs a command from the table, and turns how it ended
// into a message and an exit code.

#include "bench/cli/Command.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace slotbench;

static ArrayRef<const char *> arguments;

ArrayRef<const char *> slotbench::getArguments() { return arguments; }

static Expected<Outcome> runCommand() {
  Expected<std::unique_ptr<Command>> command = parseCommandLine(arguments);
  if (!command)
    return command.takeError();
  return *command ? (*command)->run() : Outcome::Passed;
}

/// A report that a full disk cut short must not look like a success.
static Error flushResults() {
  outs().flush();
  std::error_code code = outs().error();
  outs().clear_error();
  return code ? fail("standard output: {0}", code.message()) : Error::success();
}

int main(int argc, const char **argv) {
  arguments = ArrayRef(argv, argc);
  Expected<Outcome> outcome = runCommand();
  bool passed = outcome && *outcome == Outcome::Passed;
  if (Error error = joinErrors(outcome.takeError(), flushResults())) {
    std::string message = toString(std::move(error));
    WithColor::error(errs(), "slotbench");
    for (StringRef line : split(message, '\n'))
      errs() << plainText(line) << '\n';
    return 2;
  }
  return passed ? 0 : 1;
}
