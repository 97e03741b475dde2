// The passes of a pipeline, from its text.

#ifndef SLOTBENCH_SUPPORT_PASSLIST_H
#define SLOTBENCH_SUPPORT_PASSLIST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace slotbench {

/// Stands for a variant as a whole, where the name of a pass is expected.
constexpr char kWholeVariant[] = "(all)";

/// Tells the uses of one pass apart: "cse", "cse#2".
class PassNamer {
public:
  std::string name(llvm::StringRef pass);

private:
  llvm::StringMap<unsigned> uses;
};

struct ListedPass {
  std::string name; ///< From a `PassNamer`.
  /// The ops that it is nested in, outermost first.
  std::vector<std::string> anchors;
  std::string text; ///< With its options.

  /// A pipeline of this pass alone, such as "builtin.module(func.func(cse))".
  std::string pipeline() const;
};

/// `pipeline` is as MLIR prints one: "builtin.module(cse,func.func(sccp))".
/// Text after the closing bracket is ignored.
std::vector<ListedPass> listPasses(llvm::StringRef pipeline);

/// "cse,sccp": a name for passes that can only be measured together.
std::string joinPassNames(llvm::ArrayRef<ListedPass> passes);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PASSLIST_H
