// Errors for users: each names the file or option, the cause and the remedy.

#ifndef SLOTBENCH_SUPPORT_ERRORS_H
#define SLOTBENCH_SUPPORT_ERRORS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace slotbench {

/// Returns an error whose text is `llvm::formatv(format, args...)`.
template <typename... Args>
llvm::Error fail(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Says that `name` is no known `kind`, suggests the nearest of `choices` if
/// one is close, and lists them all.
llvm::Error unknownName(llvm::StringRef kind, llvm::StringRef name,
                        llvm::ArrayRef<std::string> choices);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_ERRORS_H
