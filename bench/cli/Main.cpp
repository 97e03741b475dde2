// The slotbench program: runs a command, and turns how it ended into a message
// and an exit code.

#include "bench/cli/Command.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace slotbench;

static ArrayRef<const char *> arguments;

ArrayRef<const char *> slotbench::getArguments() { return arguments; }

/// Fails if standard output could not be written, so that a report that a full
/// disk cut short does not look like a success.
static Error flushResults() {
  outs().flush();
  std::error_code code = outs().error();
  outs().clear_error();
  return code ? fail("standard output: {0}", code.message()) : Error::success();
}

void slotbench::exitWith(Error error, int code) {
  if (Error all = joinErrors(std::move(error), flushResults())) {
    std::string message = toString(std::move(all));
    WithColor::error(errs(), "slotbench");
    for (StringRef line : split(message, '\n'))
      errs() << plainText(line) << '\n';
    code = 2;
  }
  exit(code);
}

int main(int argc, const char **argv) {
  arguments = ArrayRef(argv, argc);
  exitWith(Error::success(), runChosenCommand() == Outcome::Passed ? 0 : 1);
}
