// Quotes and splits words. LLVM's `printArg` leaves `;`, `(` and backticks to
// the shell, and its `TokenizeGNUCommandLine` drops backslashes inside quotes.

#include "bench/support/Shell.h"
#include "bench/support/Errors.h"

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

/// Whether a backslash escapes `next` inside `quote`, which is 0 outside any.
static bool isEscapable(char next, char quote) {
  return !quote || (quote == '"' && StringRef("\"\\$`").contains(next));
}

Expected<std::vector<std::string>> slotbench::splitCommand(StringRef line) {
  std::vector<std::string> words;
  bool isInWord = false;
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    char character = line[at];
    if (!quote && isSpace(character)) {
      isInWord = false;
      continue;
    }
    if (!std::exchange(isInWord, true))
      words.emplace_back();
    if (character == '\\' && at + 1 < line.size() &&
        isEscapable(line[at + 1], quote))
      words.back() += line[++at];
    else if (quote ? character == quote : StringRef("'\"").contains(character))
      quote = quote ? '\0' : character;
    else
      words.back() += character;
  }
  if (quote)
    return fail("a quote is not closed in the command: {0}", line);
  return words;
}
