// Generates programs into strings, and counts what is in them.

#ifndef SLOTBENCH_TESTS_GENERATORS_TEXT_H
#define SLOTBENCH_TESTS_GENERATORS_TEXT_H

#include "generators/Generators.h"

#include "llvm/ADT/StringExtras.h"

namespace slotbench {

inline std::string textOf(const ProgramSpec &spec) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::cantFail(generate(spec, out));
  return text;
}

/// The number of lines that begin with each op's name; blocks count as `^`.
inline std::map<std::string, size_t> totalsOf(const ProgramSpec &spec) {
  std::map<std::string, size_t> totals;
  std::string text = textOf(spec);
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.ltrim();
    if (line.starts_with('%'))
      line = line.split(" = ").second;
    ++totals[line.starts_with('^')
                 ? "^"
                 : line.substr(0, line.find_first_of(" (")).str()];
  }
  return totals;
}

} // namespace slotbench

#endif // SLOTBENCH_TESTS_GENERATORS_TEXT_H
