// Reads the spellings of a variant.

#include "bench/plan/VariantSpec.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace slotbench;

ArrayRef<BuiltInVariant> slotbench::builtInVariants() {
  static constexpr BuiltInVariant table[] = {
#define SLOTBENCH_VARIANT(FUNCTION, NAME, SUMMARY) {NAME, SUMMARY},
#include "src/variants/Variants.def"
      {"llvm-ir", "the linked LLVM's mem2reg, on the module as LLVM IR"},
      {"clone", "copies the IR and promotes nothing: a reference line"},
  };
  return table;
}

static Error readBuiltIn(StringRef text, StringRef folder,
                         VariantSpec &variant) {
  auto [name, build] = text.split('@');
  variant.body = name;
  if (text.contains('@')) {
    // Another build may have variants that this one lacks, so it is the judge.
    Expected<Installation> other = Installation::at(resolvePath(build, folder));
    if (!other)
      return other.takeError();
    variant.installation = other->getPrefix();
    return Error::success();
  }
  std::vector<std::string> choices;
  for (const BuiltInVariant &builtIn : builtInVariants()) {
    if (builtIn.name == name)
      return Error::success();
    choices.push_back(builtIn.name.str());
  }
  append_range(choices,
               ArrayRef<std::string>{"NAME@DIR", "LABEL=pipeline:PASSES",
                                     "LABEL=tool:COMMAND"});
  return unknownName("variant", name, choices);
}

static std::vector<std::string> splitCommand(StringRef line) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> words;
  cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

static Error readDefinition(StringRef text, StringRef folder,
                            VariantSpec &variant) {
  if (text.consume_front("pipeline:"))
    variant.kind = VariantSpec::Pipeline;
  else if (text.consume_front("tool:"))
    variant.kind = VariantSpec::Tool;
  else
    return readBuiltIn(text, folder, variant);

  variant.body = text.trim();
  if (variant.label.empty())
    return fail("the variant '{0}' needs a label, as in 'mine={0}'",
                variant.spelling);
  bool isTool = variant.kind == VariantSpec::Tool;
  if (isTool)
    variant.command = splitCommand(variant.body);
  if (isTool ? variant.command.empty() : variant.body.empty())
    return fail("the variant '{0}' names nothing to run", variant.spelling);
  if (isTool && StringRef(variant.command[0]).contains('/'))
    variant.command[0] = resolvePath(variant.command[0], folder);
  return Error::success();
}

static bool isPlainText(StringRef text) {
  const UTF8 *start = text.bytes_begin();
  return isLegalUTF8String(&start, text.bytes_end()) &&
         none_of(text.bytes(), [](unsigned char c) { return c < ' '; });
}

Expected<VariantSpec> slotbench::parseVariant(StringRef spelling,
                                              StringRef folder) {
  VariantSpec variant;
  variant.spelling = spelling = spelling.trim();
  // Without a label, an equals sign belongs to a pass option or to a folder.
  auto [label, definition] = spelling.split('=');
  bool isLabelled = spelling.contains('=') && !label.starts_with("pipeline:") &&
                    !label.starts_with("tool:") &&
                    !(label.contains('@') && label.contains('/'));
  if (isLabelled)
    variant.label = label.trim();
  if (Error error = readDefinition(isLabelled ? definition.trim() : spelling,
                                   folder, variant))
    return error;
  if (variant.label.empty())
    variant.label = isLabelled ? definition.trim() : spelling;
  if (!isPlainText(variant.label))
    return fail("a variant's label must be one line of UTF-8 text");
  // Slashes separate the parts of a row's name.
  replace(variant.label, '/', ':');
  if (!folder.empty() && variant.kind == VariantSpec::Tool)
    variant.spelling = variant.label + "=tool:" + shellCommand(variant.command);
  else if (!folder.empty() && !variant.installation.empty())
    variant.spelling =
        variant.label + "=" + variant.body + "@" + variant.installation;
  return variant;
}

Expected<std::vector<VariantSpec>>
slotbench::parseVariants(ArrayRef<std::string> spellings, StringRef folder) {
  std::vector<VariantSpec> variants;
  StringMap<std::string> spellingOfLabel;
  for (const std::string &spelling : spellings) {
    Expected<VariantSpec> variant = parseVariant(spelling, folder);
    if (!variant)
      return variant.takeError();
    auto [known, isNew] =
        spellingOfLabel.try_emplace(variant->label, variant->spelling);
    if (known->second != variant->spelling)
      return fail("the variants '{0}' and '{1}' share a label; give each its "
                  "own, as in LABEL=...",
                  known->second, variant->spelling);
    if (isNew)
      variants.push_back(std::move(*variant));
  }
  return variants;
}

std::vector<std::string> slotbench::pluginArguments(const Plugins &plugins) {
  std::vector<std::string> arguments;
  arguments.reserve(plugins.dialects.size() + plugins.passes.size());
  for (const std::string &path : plugins.dialects)
    arguments.push_back("--load-dialect-plugin=" + path);
  for (const std::string &path : plugins.passes)
    arguments.push_back("--load-pass-plugin=" + path);
  return arguments;
}
