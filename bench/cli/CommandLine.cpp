// Declares the commands of Commands.def to CLI11, and words its errors.

#include "bench/cli/CommandLine.h"
#include "bench/cli/Command.h"
#include "bench/support/Installation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

/// Carries the message for a refused value out of a CLI11 callback.
struct BadValue : std::runtime_error {
  using runtime_error::runtime_error;
};

} // namespace

Error slotbench::parseOptionValue(StringRef text, std::string &value) {
  if (text.empty())
    return fail("the value is empty");
  value = text.str();
  return Error::success();
}

Error slotbench::parseOptionValue(StringRef text, double &value) {
  if (text.getAsDouble(value) || !std::isfinite(value))
    return fail("'{0}' is not a number, such as 5 or 2.5", text);
  return Error::success();
}

/// The one of an option's `names` that the user typed, or else the last.
static std::string findTypedName(StringRef names) {
  for (StringRef name : split(names, ','))
    for (StringRef argument : getArguments())
      if (argument.split('=').first == name)
        return name.str();
  return names.substr(names.rfind(',') + 1).str();
}

CLI::Option *slotbench::addParsedOption(CLI::App &app, StringRef names,
                                        StringRef valueName, StringRef help,
                                        StoreValue store) {
  CLI::callback_t storeAll = [names = names.str(), store = std::move(store)](
                                 const CLI::results_t &values) {
    for (const std::string &text : values)
      if (Error error = store(text))
        throw BadValue(findTypedName(names) + ": " +
                       toString(std::move(error)));
    return true;
  };
  return app.add_option(names.str(), std::move(storeAll), help.str())
      ->option_text(valueName.str())
      ->take_last();
}

CLI::Option *slotbench::require(CLI::Option *option) {
  return option->required();
}

CLI::Option *slotbench::allowRepeats(CLI::Option *option) {
  return option->take_all();
}

CLI::Option *slotbench::allowMany(CLI::Option *option) {
  return option->take_all()->expected(1, -1)->allow_extra_args();
}

CLI::Option *slotbench::allowOnly(CLI::Option *option,
                                  std::vector<std::string> choices) {
  option->description(option->get_description() + " [" + join(choices, ", ") +
                      "]");
  return option->each(
      [option, choices = std::move(choices)](const std::string &text) {
        // If the option is repeated, CLI11 also passes the overridden values.
        bool counts =
            option->get_allow_extra_args() || text == option->results().back();
        if (counts && !is_contained(choices, text))
          throw BadValue(
              toString(unknownName(option->get_single_name(), text, choices)));
      });
}

void slotbench::addFlag(CLI::App &app, StringRef name, bool &value,
                        StringRef help) {
  app.add_flag_callback(
         name.str(), [&value] { value = true; }, help.str())
      ->disable_flag_override();
}

void slotbench::addExample(CLI::App &app, StringRef line) {
  app.footer(app.get_footer() + "  " + line.str() + "\n");
}

/// `name` has two words, as in "history add", for a command in a group.
static CLI::App *addCommand(CLI::App &program, StringRef name,
                            const char *summary) {
  auto [first, second] = name.split(' ');
  return second.empty() ? program.add_subcommand(first.str(), summary)
                        : program.get_subcommand(first.str())
                              ->add_subcommand(second.str(), summary);
}

/// Refuses an argument that no option took, and a missing command. `app` is the
/// innermost command or group that the arguments named.
static Error checkComplete(const CLI::App &program, const CLI::App &app) {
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

void slotbench::parseOptions(CLI::App &app) {
  CLI::App *program = &app;
  while (program->get_parent())
    program = program->get_parent();
  std::string badValue;
  try {
    program->parse(int(getArguments().size()), getArguments().data());
  } catch (const BadValue &error) {
    // Report this last, so that --help or a misspelt option takes precedence.
    badValue = error.what();
  } catch (const CLI::CallForVersion &version) {
    outs() << version.what() << '\n';
    exitWith(Error::success());
  } catch (const CLI::ParseError &error) {
    if (error.get_exit_code() != 0) // Zero is the code of --help.
      exitWith(fail("{0}; see --help", error.what()));
  }
  for (const CLI::App *level = &app; level; level = level->get_parent())
    if (level->count("--help")) {
      printHelp(outs(), app);
      exitWith(Error::success());
    }
  orExit(checkComplete(*program, app));
  if (!badValue.empty())
    exitWith(createStringError(badValue));
}

Outcome slotbench::runChosenCommand() {
  CLI::App program(
      "Measures, compares and gates the compile time of MLIR's passes, "
      "above all of memory-slot promotion.");
  // Commands inherit these settings. Extra arguments are let through, so that
  // `checkComplete` can give a better message.
  program.set_help_flag("-h,--help", "Print this help and exit");
  program.allow_extras()->require_subcommand(0, 1);
  program
      .set_version_flag("--version", "slotbench " + getVersion().str() +
                                         " (MLIR " LLVM_VERSION_STRING ")")
      ->description("Print the release and its MLIR");
  std::map<CLI::App *, Outcome (*)(CLI::App &)> commands;
#define SLOTBENCH_GROUP(NAME, SUMMARY) addCommand(program, NAME, SUMMARY);
#define SLOTBENCH_COMMAND(FUNCTION, NAME, SUMMARY)                             \
  commands[addCommand(program, NAME, SUMMARY)] = FUNCTION;
#include "bench/cli/Commands.def"

  // This first parse only finds the command, which then declares its options.
  try {
    program.parse(int(getArguments().size()), getArguments().data());
  } catch (const CLI::ParseError &) { // NOLINT(bugprone-empty-catch)
    // `parseOptions` meets the same error again, and reports it.
  }
  CLI::App *chosen = &program;
  while (!chosen->get_subcommands().empty())
    chosen = chosen->get_subcommands().front();
  if (commands.contains(chosen))
    return commands[chosen](*chosen);
  parseOptions(*chosen);
  llvm_unreachable("with no command, there is only help or an error to print");
}
