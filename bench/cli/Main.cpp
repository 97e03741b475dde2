// The slotbench program: runs a command from the table, and turns how it ended
// into a message and an exit code.

#include "bench/cli/Command.h"
#include "bench/cli/CommandLine.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace slotbench;

static ArrayRef<const char *> arguments;

ArrayRef<const char *> slotbench::getArguments() { return arguments; }

static Expected<Outcome> runCommand() {
  std::vector<CommandSyntax> syntax;
  std::vector<std::unique_ptr<Command>> commands; // Null for a group.
  auto add = [&](StringRef name, StringRef summary,
                 std::unique_ptr<Command> command) {
    syntax.push_back({name, summary});
    if (command)
      command->declare(syntax.back().options);
    commands.push_back(std::move(command));
  };
#define SLOTBENCH_GROUP(NAME, SUMMARY) add(NAME, SUMMARY, nullptr);
#define SLOTBENCH_COMMAND(FACTORY, NAME, SUMMARY) add(NAME, SUMMARY, FACTORY());
#include "bench/cli/Commands.def"

  Expected<std::optional<size_t>> chosen = parseCommandLine(syntax, arguments);
  if (!chosen)
    return chosen.takeError();
  std::optional<size_t> index = *chosen;
  return index ? commands[*index]->run() : Outcome::Passed;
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
