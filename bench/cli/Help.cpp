// Prints a command's usage, options, subcommands and examples.

#include "bench/cli/Help.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace slotbench;

/// Each is a name and its description.
using Rows = std::vector<std::pair<std::string, std::string>>;

static void printSection(raw_ostream &out, StringRef heading,
                         const Rows &rows) {
  constexpr unsigned nameWidth = 27;
  if (!rows.empty())
    out << '\n' << heading << ":\n";
  for (const auto &[name, description] : rows)
    out << "  " << left_justify(name, nameWidth) << ' ' << description << '\n';
}

static Rows::value_type describe(const Option &option) {
  std::string name = option.names, description = option.help;
  if (!option.valueName.empty())
    name += " " + option.valueName;
  if (option.arity == Option::Arity::Many)
    name += " ...";
  if (option.isRequired)
    name += " REQUIRED";
  if (!option.allowed.empty())
    description += " [" + join(option.allowed, ", ") + "]";
  return {name, description};
}

static Rows subcommandsOf(StringRef group, ArrayRef<CommandSyntax> commands) {
  Rows rows;
  for (const CommandSyntax &command : commands) {
    auto [first, second] = command.name.split(' ');
    if (group.empty() ? second.empty() : first == group && !second.empty())
      rows.emplace_back(group.empty() ? first : second, command.summary);
  }
  return rows;
}

void slotbench::printHelp(raw_ostream &out, const CommandSyntax &chosen,
                          ArrayRef<CommandSyntax> commands) {
  Rows positionals, options = {{"-h,--help", "Print this help and exit"}};
  if (chosen.name.empty())
    options.emplace_back("--version", "Print the release and its MLIR");
  Rows subcommands = subcommandsOf(chosen.name, commands);

  out << chosen.summary
      << "\nUsage: " << StringRef(("slotbench " + chosen.name).str()).rtrim()
      << " [OPTIONS]";
  for (const Option &option : chosen.options.getOptions()) {
    bool isPositional = !option.names.starts_with('-');
    (isPositional ? positionals : options).push_back(describe(option));
    if (isPositional)
      out << formatv(option.isRequired ? " {0}{1}" : " [{0}{1}]", option.names,
                     option.arity == Option::Arity::Many ? "..." : "");
  }
  out << (subcommands.empty() ? "\n" : " COMMAND\n");
  printSection(out, "Positionals", positionals);
  printSection(out, "Options", options);
  printSection(out, "Commands", subcommands);

  if (subcommands.empty())
    out << "\nExamples:\n  " << join(chosen.options.getExamples(), "\n  ")
        << '\n';
  else
    out << "\nEach command's --help has examples. Exit codes: 0 all is well; 1 "
           "a regression\nor a failed check; 2 bad usage or bad input.\n";
}
