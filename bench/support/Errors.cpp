// Words the error for a misspelt name, with a suggestion.

#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

llvm::Error slotbench::unknownName(llvm::StringRef kind, llvm::StringRef name,
                                   llvm::ArrayRef<std::string> choices) {
  std::string suggestion;
  unsigned nearest = std::min<size_t>(name.size() / 3, 6) + 2;
  for (const std::string &choice : choices) {
    unsigned distance = name.edit_distance_insensitive(
        choice, /*AllowReplacements=*/true, /*MaxEditDistance=*/nearest);
    if (distance < nearest) {
      nearest = distance;
      suggestion = " (did you mean '" + choice + "'?)";
    }
  }
  return fail("unknown {0} '{1}'{2}; the choices are: {3}", kind, name,
              suggestion, llvm::join(choices, ", "));
}
