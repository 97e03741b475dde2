// Users' text, made harmless for each place where we show it.

#ifndef SLOTBENCH_SUPPORT_TEXT_H
#define SLOTBENCH_SUPPORT_TEXT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

/// Returns valid UTF-8 on one line, with a space for each unprintable
/// character, so that the text cannot control a terminal. A space also breaks
/// up anything that GitHub's runner would take for a command in a log. The
/// other functions of this file all start with this one.
std::string plainText(llvm::StringRef text);
/// Returns the first `maxBytes` of a long message, as plain text.
std::string briefText(llvm::StringRef text, size_t maxBytes);
/// Inline Markdown, also for a table's cell, that renders as `text`.
std::string markdownText(llvm::StringRef text);
/// Escapes `text` for an XML element or a quoted attribute.
std::string xmlText(llvm::StringRef text);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_TEXT_H
