// The one file that uses CLI11, which splits the arguments.

#include "bench/cli/CommandLine.h"
#include "bench/cli/Help.h"
#include "bench/support/Installation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

using namespace llvm;
using namespace slotbench;

/// The name that `arguments` use for `option`, or else its last name.
static StringRef getName(const Option &option,
                         ArrayRef<const char *> arguments) {
  for (StringRef name : split(option.names, ','))
    for (StringRef argument : arguments)
      if (argument.split('=').first == name)
        return name;
  return StringRef(option.names).substr(option.names.rfind(',') + 1);
}

static void declare(CLI::App &app, const Option &option) {
  if (option.arity == Option::Arity::Flag) {
    app.add_flag(option.names)->disable_flag_override();
    return;
  }
  CLI::Option *declared = app.add_option(option.names, CLI::callback_t());
  declared->required(option.isRequired);
  if (option.arity == Option::Arity::Many)
    declared->expected(1, -1)->allow_extra_args();
  else if (option.arity == Option::Arity::Repeated)
    declared->take_all();
  else
    declared->take_last();
}

static CLI::App *declare(CLI::App &program, const CommandSyntax &command) {
  auto [first, second] = command.name.split(' ');
  CLI::App *app =
      second.empty()
          ? program.add_subcommand(first.str())
          : program.get_subcommand(first.str())->add_subcommand(second.str());
  for (const Option &option : command.options.getOptions())
    declare(*app, option);
  return app;
}

static Error store(const CLI::App &app, const Option &option, StringRef name) {
  for (const std::string &text :
       app.get_option(name.str())->reduced_results()) {
    if (!option.allowed.empty() && !is_contained(option.allowed, text))
      return unknownName(name.ltrim('-').lower(), text, option.allowed);
    if (Error error = option.store(text))
      return fail("{0}: {1}", name, toString(std::move(error)));
  }
  return Error::success();
}

/// The innermost command or group that the arguments named.
static CLI::App &getChosen(CLI::App &app) {
  std::vector<CLI::App *> chosen = app.get_subcommands();
  return chosen.empty() ? app : getChosen(*chosen.front());
}

/// Refuses arguments that nothing took, and a group without its command.
static Error checkComplete(CLI::App &program) {
  CLI::App &app = getChosen(program);
  std::vector<std::string> commands;
  for (const CLI::App *command : app.get_subcommands({}))
    commands.push_back(command->get_name());
  std::vector<std::string> extras = program.remaining(/*recurse=*/true);
  erase(extras, "--");
  if (extras.empty())
    return commands.empty() ? Error::success()
                            : fail("name a command; the choices are: {0}",
                                   join(commands, ", "));
  StringRef extra = extras.front();
  if (extra.starts_with('-')) {
    std::vector<std::string> options;
    for (const CLI::Option *option : app.get_options())
      for (const std::string &name : option->get_lnames())
        options.push_back("--" + name);
    return unknownName("option", extra.split('=').first, options);
  }
  if (!commands.empty())
    return unknownName("command", extra, commands);
  return fail("unexpected argument '{0}'; see --help", extra);
}

Expected<std::optional<size_t>>
slotbench::parseCommandLine(ArrayRef<CommandSyntax> commands,
                            ArrayRef<const char *> arguments) {
  CLI::App program;
  program.set_version_flag("--version", "slotbench " + getVersion().str() +
                                            " (MLIR " LLVM_VERSION_STRING ")");
  // Commands inherit these. Extras are let through for a better message below.
  program.allow_extras()->require_subcommand(0, 1);
  std::vector<CLI::App *> apps;
  for (const CommandSyntax &command : commands)
    apps.push_back(declare(program, command));
  auto findChosen = [&]() -> size_t {
    return find(apps, &getChosen(program)) - apps.begin();
  };

  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForHelp &) {
    const CommandSyntax whole = {
        "", "Measures, compares and gates the compile time of MLIR's passes, "
            "above all of memory-slot promotion."};
    printHelp(outs(),
              findChosen() < apps.size() ? commands[findChosen()] : whole,
              commands);
    return std::nullopt;
  } catch (const CLI::CallForVersion &version) {
    outs() << version.what() << '\n';
    return std::nullopt;
  } catch (const CLI::ParseError &error) {
    return fail("{0}; see --help", error.what());
  }
  if (Error error = checkComplete(program))
    return error;

  size_t index = findChosen();
  for (const Option &option : commands[index].options.getOptions())
    if (Error error = store(*apps[index], option, getName(option, arguments)))
      return error;
  return index;
}
