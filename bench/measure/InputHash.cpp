// Hashing an input by its lines, and by its tokens.

#include "bench/measure/InputHash.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

static bool isBinary(StringRef source) { return source.contains('\0'); }

std::string slotbench::hashSource(StringRef source, StringRef setup) {
  uint64_t hash = 0;
  auto mix = [&](StringRef part) {
    if (!part.empty())
      hash = hash * 0x9e3779b97f4a7c15 + xxh3_64bits(part);
  };
  mix(setup);
  if (isBinary(source))
    mix(source);
  else
    for (StringRef lines : split(source, '\r'))
      for (StringRef line : split(lines, '\n'))
        mix(line.trim());
  return utohexstr(hash, /*LowerCase=*/true, /*Width=*/16);
}

static bool isNameCharacter(char c) {
  return isAlnum(c) || c == '_' || c == '.' || c == '$';
}

/// MLIR's comments start with `//` and LLVM's with `;`. Neither language has
/// the other's mark outside a string, except within a dialect's `<...>`.
static bool startsComment(StringRef text, bool isInAngles) {
  return text.starts_with("//") || (text.front() == ';' && !isInAngles);
}

/// The string, name or single character at the start of `text`.
static StringRef firstToken(StringRef text) {
  size_t end = 1;
  if (text.front() == '"') {
    while (end < text.size() && text[end] != '"')
      end += text[end] == '\\' ? 2 : 1;
    return text.take_front(end + 1);
  }
  if (isNameCharacter(text.front()) || text.front() == '%' ||
      text.front() == '^')
    end = text.find_if_not(isNameCharacter, 1);
  return text.take_front(end);
}

std::string slotbench::hashTokens(StringRef source, StringRef setup) {
  if (isBinary(source))
    return hashSource(source, setup);
  std::string tokens;
  tokens.reserve(source.size());
  // Each name of a value or a block is replaced by a number, in the order of
  // first appearance, so that renaming does not change the hash.
  StringMap<size_t> numbers;
  unsigned openAngles = 0;
  for (source = source.ltrim(); !source.empty(); source = source.ltrim()) {
    if (startsComment(source, openAngles > 0)) {
      source = source.substr(source.find_first_of("\r\n"));
      continue;
    }
    StringRef token = firstToken(source);
    source = source.drop_front(token.size());
    if (token == "<")
      ++openAngles;
    else if (token == ">" && openAngles > 0)
      --openAngles;
    if (token.front() == '%' || token.front() == '^')
      tokens +=
          token.front() +
          utostr(numbers.try_emplace(token, numbers.size()).first->second);
    else
      tokens += token;
    tokens += ' ';
  }
  return hashSource(tokens, setup);
}
