// How a command declares its options. They are plain data, so that CLI11, which
// is slow to compile, stays in CommandLine.cpp.

#ifndef SLOTBENCH_CLI_OPTIONS_H
#define SLOTBENCH_CLI_OPTIONS_H

#include "bench/support/Errors.h"

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <concepts>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace slotbench {

struct Option {
  enum class Arity {
    Flag,
    One, ///< The last value counts, so a wrapper's defaults can be changed.
    Repeated, ///< One value each time, so a positional argument may follow.
    Many,
  };

  /// `--seed`, `-o,--output`, or `FAMILY` for a positional argument.
  std::string names;
  /// What --help calls the value: `N`, `FILE`.
  std::string valueName;
  std::string help;
  Arity arity = Arity::One;
  /// Called for each value. Its error is prefixed with the option's name.
  std::function<llvm::Error(llvm::StringRef)> store;
  bool isRequired = false;
  std::vector<std::string> allowed;

  Option &required() {
    isRequired = true;
    return *this;
  }

  /// Allows these values alone, and lists them in --help.
  Option &choices(std::vector<std::string> values) {
    allowed = std::move(values);
    return *this;
  }
};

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

class Options {
public:
  /// An option with one value: a string, a number, or an optional of either.
  template <typename T>
  Option &add(llvm::StringRef names, llvm::StringRef valueName, T &value,
              llvm::StringRef help) {
    return addParsed(names, valueName, help, Option::Arity::One,
                     [&value](llvm::StringRef text) {
                       return parseOptionValue(text, value);
                     });
  }

  /// An option that takes several values and may be repeated.
  template <typename T>
  Option &add(llvm::StringRef names, llvm::StringRef valueName,
              std::vector<T> &values, llvm::StringRef help) {
    return addParsed(names, valueName, help, Option::Arity::Many,
                     [&values](llvm::StringRef text) {
                       return parseOptionValue(text, values.emplace_back());
                     });
  }

  /// An option that picks an entry of `table` by its `name`.
  template <typename Entry, size_t Size>
  Option &pick(llvm::StringRef names, llvm::StringRef valueName,
               const Entry (&table)[Size], const Entry *&chosen,
               llvm::StringRef help) {
    Option &option = addParsed(
        names, valueName, help, Option::Arity::One, [&](llvm::StringRef name) {
          chosen = std::ranges::find(table, name, &Entry::name);
          return llvm::Error::success();
        });
    for (const Entry &entry : table)
      option.allowed.push_back(entry.name.str());
    return option;
  }

  /// An option whose values `store` parses.
  Option &addParsed(llvm::StringRef names, llvm::StringRef valueName,
                    llvm::StringRef help, Option::Arity arity,
                    std::function<llvm::Error(llvm::StringRef)> store);

  Option &flag(llvm::StringRef names, bool &value, llvm::StringRef help);

  /// Adds a whole command line to the end of --help.
  void example(llvm::StringRef line) { examples.push_back(line.str()); }

  const std::deque<Option> &getOptions() const { return options; }
  llvm::ArrayRef<std::string> getExamples() const { return examples; }

private:
  std::deque<Option> options; // A deque keeps references valid as it grows.
  std::vector<std::string> examples;
};

} // namespace slotbench

#endif // SLOTBENCH_CLI_OPTIONS_H
