// Lists the passes of an MLIR pass pipeline, given the pipeline's text.

#ifndef SLOTBENCH_SUPPORT_PASSLIST_H
#define SLOTBENCH_SUPPORT_PASSLIST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace slotbench {

/// Stands in for a pass's name when a cost is not broken down by pass.
constexpr char kWholeVariant[] = "(all)";

/// Gives each use of a pass in a pipeline its own name: "cse", then "cse#2".
class PassNamer {
public:
  std::string name(llvm::StringRef pass);

private:
  llvm::StringMap<unsigned> uses;
};

struct ListedPass {
  std::string name; ///< From a `PassNamer`.
  /// The ops that the pass is nested in, outermost first.
  std::vector<std::string> anchors;
  std::string text; ///< With its options.

  /// Returns a pipeline of this pass alone: "builtin.module(func.func(cse))".
  std::string pipeline() const;
};

/// `pipeline` is as MLIR prints one: "builtin.module(cse,func.func(sccp))".
/// Text after the closing bracket is ignored.
std::vector<ListedPass> listPasses(llvm::StringRef pipeline);

/// Returns one name, such as "cse,sccp", for passes that are measured together.
std::string joinPassNames(llvm::ArrayRef<ListedPass> passes);

/// Cuts `text` where a pass's options begin. A class name in it may have braces
/// too, as GCC writes an unnamed namespace as `{anonymous}`.
llvm::StringRef dropPassOptions(llvm::StringRef text);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PASSLIST_H
