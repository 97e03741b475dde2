// Lays out --help. CLI11's own layout differs between its releases, and newer
// ones wrap the examples, which could then not be pasted.

#include "bench/cli/CommandLine.h"

#include "llvm/Support/Format.h"

#include <CLI/App.hpp>

using namespace llvm;
using namespace slotbench;

/// Each row is a name and its description.
using Rows = std::vector<std::pair<std::string, std::string>>;

static void printSection(raw_ostream &out, StringRef heading,
                         const Rows &rows) {
  constexpr unsigned nameWidth = 27;
  if (!rows.empty())
    out << '\n' << heading << ":\n";
  for (const auto &[name, description] : rows)
    out << "  " << left_justify(name, nameWidth) << ' ' << description << '\n';
}

static std::string fullNameOf(const CLI::App &app) {
  return app.get_parent() ? fullNameOf(*app.get_parent()) + " " + app.get_name()
                          : "slotbench";
}

void slotbench::printHelp(raw_ostream &out, const CLI::App &app) {
  Rows positionals, options, subcommands;
  for (const CLI::App *command : app.get_subcommands({}))
    subcommands.emplace_back(command->get_name(), command->get_description());

  out << app.get_description() << "\nUsage: " << fullNameOf(app)
      << " [OPTIONS]";
  for (const CLI::Option *option : app.get_options()) {
    std::string name =
        option->get_name(option->get_positional(), /*all_options=*/true);
    bool takesMany = option->get_allow_extra_args();
    if (option->get_positional())
      out << formatv(option->get_required() ? " {0}{1}" : " [{0}{1}]", name,
                     takesMany ? "..." : "");
    if (!option->get_option_text().empty())
      name += " " + option->get_option_text();
    name += takesMany ? " ..." : "";
    name += option->get_required() ? " REQUIRED" : "";
    (option->get_positional() ? positionals : options)
        .emplace_back(name, option->get_description());
  }
  out << (subcommands.empty() ? "\n" : " COMMAND\n");
  printSection(out, "Positionals", positionals);
  printSection(out, "Options", options);
  printSection(out, "Commands", subcommands);

  if (subcommands.empty())
    out << "\nExamples:\n" << app.get_footer();
  else
    out << "\nEach command's --help has examples. Exit codes: 0 all is well; 1 "
           "a regression\nor a failed check; 2 bad usage or bad input.\n";
}
