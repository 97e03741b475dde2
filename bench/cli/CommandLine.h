// Binds the options of a CLI11 command to variables, and parses the program's
// arguments. The commands go through these functions so that they need not
// include CLI11, whose header takes seconds to compile and to lint.

#ifndef SLOTBENCH_CLI_COMMANDLINE_H
#define SLOTBENCH_CLI_COMMANDLINE_H

#include "bench/support/Errors.h"

#include <functional>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace slotbench {

/// Parses one value of an option. Its error is shown after the option's name.
using StoreValue = std::function<llvm::Error(llvm::StringRef)>;

llvm::Error parseOptionValue(llvm::StringRef text, std::string &value);
llvm::Error parseOptionValue(llvm::StringRef text, double &value);

template <std::integral T>
llvm::Error parseOptionValue(llvm::StringRef text, T &value) {
  if (text.getAsInteger(10, value))
    return fail("'{0}' is not a whole number from {1} to {2}", text,
                std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  return llvm::Error::success();
}

template <typename T>
llvm::Error parseOptionValue(llvm::StringRef text, std::optional<T> &value) {
  return parseOptionValue(text, value.emplace());
}

/// Adds an option with one value. If it is given twice the last value counts,
/// so that the defaults of a wrapper script can be changed. `names` is
/// `--seed`, `-o,--output`, or `FAMILY` for a positional argument. `valueName`
/// is what --help calls the value.
CLI::Option *addParsedOption(CLI::App &app, llvm::StringRef names,
                             llvm::StringRef valueName, llvm::StringRef help,
                             StoreValue store);

/// Each of these changes `option`, and returns it.
CLI::Option *require(CLI::Option *option);
/// Lets the option be repeated, and keeps all values. Each value needs the
/// option's name before it, so that a positional argument may follow.
CLI::Option *allowRepeats(CLI::Option *option);
/// Like `allowRepeats`, but several values may follow the option's name.
CLI::Option *allowMany(CLI::Option *option);
/// Refuses values other than `choices`, and lists `choices` in --help.
CLI::Option *allowOnly(CLI::Option *option, std::vector<std::string> choices);

/// Binds a string, a number, or an optional of either.
template <typename T>
CLI::Option *addOption(CLI::App &app, llvm::StringRef names,
                       llvm::StringRef valueName, T &value,
                       llvm::StringRef help) {
  return addParsedOption(
      app, names, valueName, help,
      [&](llvm::StringRef text) { return parseOptionValue(text, value); });
}

template <typename T>
CLI::Option *addOption(CLI::App &app, llvm::StringRef names,
                       llvm::StringRef valueName, std::vector<T> &values,
                       llvm::StringRef help) {
  return allowMany(
      addParsedOption(app, names, valueName, help, [&](llvm::StringRef text) {
        return parseOptionValue(text, values.emplace_back());
      }));
}

/// Adds `--format`, which picks an entry of `formats` by its `name`.
template <typename Format, size_t Size>
CLI::Option *addFormatOption(CLI::App &app, const Format (&formats)[Size],
                             const Format *&chosen, llvm::StringRef help) {
  std::vector<std::string> names;
  for (const Format &format : formats)
    names.push_back(format.name.str());
  auto store = [&](llvm::StringRef name) {
    chosen = std::ranges::find(formats, name, &Format::name);
    return llvm::Error::success();
  };
  return allowOnly(addParsedOption(app, "--format", "FORMAT", help, store),
                   names);
}

void addFlag(CLI::App &app, llvm::StringRef name, bool &value,
             llvm::StringRef help);

/// Adds a whole command line to the end of --help.
void addExample(CLI::App &app, llvm::StringRef line);

/// Prints the help of the program, of a group of commands, or of one command.
void printHelp(llvm::raw_ostream &out, const CLI::App &app);

/// Stores the program's arguments in the variables that are bound to `app`.
/// Ends the program after bad usage, --help or --version.
void parseOptions(CLI::App &app);

} // namespace slotbench

#endif // SLOTBENCH_CLI_COMMANDLINE_H
