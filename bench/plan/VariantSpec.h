// A variant is a pass, pipeline or tool to measure. The text that names it,
// such as `fused` or `mine=pipeline:sroa,mem2reg`, is called its spelling.

#ifndef SLOTBENCH_PLAN_VARIANTSPEC_H
#define SLOTBENCH_PLAN_VARIANTSPEC_H

#include "bench/plan/VariantTraits.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace slotbench {

struct VariantSpec {
  enum Kind {
    BuiltIn,  ///< `NAME` or `NAME@DIR`, with an optional `LABEL=` before it
    Pipeline, ///< `LABEL=pipeline:PASSES`
    Tool,     ///< `LABEL=tool:PROGRAM ARGUMENTS`
  };

  Kind kind = BuiltIn;
  /// The name in results; free of slashes.
  std::string label;
  /// Text that `parseVariant` turns back into this variant, with no `folder`.
  std::string spelling;
  /// The built-in variant's name, the passes, or the tool's command line.
  std::string body;
  /// A tool's command line, split into words as a shell would, but unexpanded.
  std::vector<std::string> command;
  /// The other slotbench build that runs the variant; empty for this build.
  std::string installation;

  bool isTool() const { return kind == Tool; }
  bool operator==(const VariantSpec &) const = default;
};

/// Shared libraries that every in-process variant and input may rely on.
struct Plugins {
  std::vector<std::string> passes;
  std::vector<std::string> dialects;
};

/// Takes a spelling apart, and checks neither names nor paths. The label may be
/// empty, and `installation` is as it was written.
llvm::Expected<VariantSpec> splitVariant(llvm::StringRef spelling);

/// Parses and checks a spelling. A relative path to a build or a tool starts
/// from `folder`, if one is given.
llvm::Expected<VariantSpec> parseVariant(llvm::StringRef spelling,
                                         llvm::StringRef folder = "");

/// Parses each variant, and refuses two with one label.
llvm::Expected<std::vector<VariantSpec>>
parseVariants(llvm::ArrayRef<std::string> spellings, llvm::StringRef folder);

std::vector<std::string> pluginArguments(const Plugins &plugins);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_VARIANTSPEC_H
