// Splits the text of a pipeline at the commas and brackets outside options.

#include "bench/support/PassList.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

std::string PassNamer::name(StringRef pass) {
  unsigned use = ++uses[pass];
  return use == 1 ? pass.str() : (pass + "#" + Twine(use)).str();
}

std::string ListedPass::pipeline() const {
  std::string nested = text;
  for (const std::string &anchor : reverse(anchors))
    nested = (anchor + "(" + Twine(nested) + ")").str();
  return nested;
}

/// The position of the first comma or round bracket that is outside a pass's
/// options, and outside the `unknown<...>` of a pass that is not registered.
static size_t findSeparator(StringRef text) {
  unsigned braces = 0, angles = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (braces && (c == '"' || c == '\''))
      at = std::min(text.find(c, at + 1), text.size());
    else if (c == '{' || (c == '}' && braces))
      braces += c == '{' ? 1 : -1;
    else if (!braces && (c == '<' || (c == '>' && angles)))
      angles += c == '<' ? 1 : -1;
    else if (!braces && !angles && StringRef(",()").contains(c))
      return at;
  }
  return text.size();
}

StringRef slotbench::dropPassOptions(StringRef text) {
  size_t at = text.find('{');
  while (text.substr(at).starts_with("{anonymous}::"))
    at = text.find('{', at + 1);
  return text.take_front(at);
}

std::vector<ListedPass> slotbench::listPasses(StringRef pipeline) {
  std::vector<ListedPass> passes;
  std::vector<std::string> anchors;
  PassNamer namer;
  while (!pipeline.empty()) {
    size_t end = findSeparator(pipeline);
    StringRef word = pipeline.take_front(end).trim();
    StringRef separator = pipeline.substr(end, 1);
    pipeline = pipeline.substr(end + 1);
    if (separator == "(")
      anchors.push_back(word.str());
    else if (!word.empty())
      passes.push_back(
          {namer.name(dropPassOptions(word).trim()), anchors, word.str()});
    if (separator == ")" && !anchors.empty())
      anchors.pop_back();
    if (separator == ")" && anchors.empty())
      break;
  }
  return passes;
}

std::string slotbench::joinPassNames(ArrayRef<ListedPass> passes) {
  return join(
      map_range(passes,
                [](const ListedPass &pass) { return StringRef(pass.name); }),
      ",");
}
