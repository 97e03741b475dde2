// Parses and checks the text that names a variant: a pass or tool to measure.

#include "bench/plan/VariantSpec.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace slotbench;

Expected<VariantSpec> slotbench::splitVariant(StringRef spelling) {
  spelling = spelling.trim();
  VariantSpec variant = {.spelling = spelling.str()};
  auto [label, definition] = spelling.split('=');
  // Without a label, an equals sign belongs to a pass option or to a folder.
  bool isLabelled = spelling.contains('=') && !label.starts_with("pipeline:") &&
                    !label.starts_with("tool:") &&
                    !(label.contains('@') && label.contains('/'));
  if (isLabelled)
    variant.label = label.trim();
  definition = isLabelled ? definition.trim() : spelling;

  if (definition.consume_front("pipeline:")) {
    variant.kind = VariantSpec::Pipeline;
    variant.body = definition.trim();
  } else if (definition.consume_front("tool:")) {
    variant.kind = VariantSpec::Tool;
    variant.body = definition.trim();
    if (Error error = splitCommand(variant.body).moveInto(variant.command))
      return error;
  } else {
    std::tie(variant.body, variant.installation) = definition.split('@');
    if (definition.ends_with("@"))
      return fail("the variant '{0}' needs a folder after its @", spelling);
    if (variant.label.empty())
      variant.label = definition;
  }
  return variant;
}

static Error resolveBuiltIn(VariantSpec &variant, StringRef folder) {
  // The build in `@DIR` may have other variants, so it checks the name itself.
  if (!variant.installation.empty()) {
    Expected<Installation> other =
        Installation::at(resolvePath(variant.installation, folder));
    if (!other)
      return other.takeError();
    variant.installation = other->getPrefix();
    return Error::success();
  }
  std::vector<std::string> choices;
  for (const BuiltInVariant &builtIn : builtInVariants()) {
    if (builtIn.name == variant.body)
      return Error::success();
    choices.push_back(builtIn.name.str());
  }
  append_range(choices,
               ArrayRef<std::string>{"NAME@DIR", "LABEL=pipeline:PASSES",
                                     "LABEL=tool:COMMAND"});
  return unknownName("variant", variant.body, choices);
}

/// Checks the names in `variant`, and makes its paths start from `folder`.
static Error resolve(VariantSpec &variant, StringRef folder) {
  if (variant.kind == VariantSpec::BuiltIn)
    return resolveBuiltIn(variant, folder);
  if (variant.label.empty())
    return fail("the variant '{0}' needs a label, as in 'mine={0}'",
                variant.spelling);
  if (variant.body.empty())
    return fail("the variant '{0}' names nothing to run", variant.spelling);
  if (variant.kind == VariantSpec::Tool &&
      StringRef(variant.command[0]).contains('/'))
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
  if (Error error = splitVariant(spelling).moveInto(variant))
    return error;
  if (Error error = resolve(variant, folder))
    return error;
  if (!isPlainText(variant.label))
    return fail("a variant's label must be one line of UTF-8 text");
  // In results, slashes separate the workload, the label and the size.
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
