// Quoting. LLVM's `printArg` leaves `;`, `(` and backticks to the shell.

#include "bench/support/Shell.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static std::string quoted(StringRef word) {
  if (!word.empty() && all_of(word, [](char character) {
        return isAlnum(character) || StringRef("+,-./:=@_").contains(character);
      }))
    return word.str();
  return "'" + join(split(word, '\''), R"('\'')") + "'";
}

std::string slotbench::shellCommand(ArrayRef<std::string> arguments) {
  return join(map_range(arguments, [](StringRef word) { return quoted(word); }),
              " ");
}
