// Users' text, made harmless for each place where we show it.

#ifndef SLOTBENCH_SUPPORT_TEXT_H
#define SLOTBENCH_SUPPORT_TEXT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

/// Valid UTF-8 on one line, with a space for each character that does not
/// print, so that it cannot steer a terminal. A space also breaks up what
/// GitHub's runner would take for a command in a log. All below build on this.
std::string plainText(llvm::StringRef text);
/// The start of a message that may run to many lines, as plain text.
std::string briefText(llvm::StringRef text, size_t maxBytes);
/// Inline Markdown, also for a table's cell, that renders as `text`.
std::string markdownText(llvm::StringRef text);
/// For an element or a quoted attribute.
std::string xmlText(llvm::StringRef text);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_TEXT_H
