// Escaping for terminals, Markdown and XML.

#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static std::string printable(StringRef text) {
  if (all_of(text, isPrint))
    return text.str();
  std::wstring points;
  ConvertUTF8toWide(json::isUTF8(text) ? text.str() : json::fixUTF8(text),
                    points);
  std::ranges::replace_if(
      points, [](wchar_t point) { return !sys::unicode::isPrintable(point); },
      L' ');
  std::string plain;
  convertWideToUTF8(points, plain);
  return plain;
}

std::string slotbench::plainText(StringRef text) {
  std::string plain = printable(text);
  // GitHub's Actions runner treats a log line as a command if it has "##["
  // anywhere, or "::" after leading blanks, which need not be ASCII.
  for (size_t at = 0; (at = plain.find("##[", at)) != std::string::npos;)
    plain.insert(at + 2, " ");
  StringRef rest = StringRef(plain).drop_while(
      [](char byte) { return byte == ' ' || !isASCII(byte); });
  if (rest.starts_with("::"))
    plain.insert(plain.size() - rest.size() + 1, " ");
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
