// Escaping for terminals, Markdown and XML.

#include "bench/output/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

std::string slotbench::plainText(StringRef text) {
  std::string plain = json::isUTF8(text) ? text.str() : json::fixUTF8(text);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; },
      ' ');
  return plain;
}

std::string slotbench::briefText(StringRef text, size_t maxBytes) {
  text = text.trim();
  return plainText(text.take_front(maxBytes)) +
         (text.size() > maxBytes ? "..." : "");
}

std::string slotbench::markdownText(StringRef text) {
  std::string escaped;
  for (char character : plainText(text)) {
    if (character == '<')
      escaped += "&lt;";
    else if (character == '>')
      escaped += "&gt;";
    else if (character == '&')
      escaped += "&amp;";
    else if (StringRef("\\`*_[]|~$#@!").contains(character))
      escaped += {'\\', character};
    else
      escaped += character;
  }
  return escaped;
}

std::string slotbench::xmlText(StringRef text) {
  std::string escaped;
  raw_string_ostream out(escaped);
  printHTMLEscaped(plainText(text), out);
  return escaped;
}
