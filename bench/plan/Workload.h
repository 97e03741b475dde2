// What is promoted: a family with its settings, or a user's file.

#ifndef SLOTBENCH_PLAN_WORKLOAD_H
#define SLOTBENCH_PLAN_WORKLOAD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace slotbench {

enum class InputFormat { Mlir, Llvm };

/// Editors on Windows put it before text. Neither MLIR nor LLVM skips it.
constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

struct Workload {
  /// Unique within a plan, and free of slashes.
  std::string name;

  /// Empty for a file.
  std::string family;
  uint64_t seed = 1;
  std::string dialect = "llvm";
  /// The family's parameters that differ from its defaults, as for `--set`.
  std::map<std::string, std::string> settings;

  /// Empty for a family.
  std::string path;

  /// A pass pipeline that runs before promotion, and is timed on its own.
  std::string setup;

  bool isFile() const { return family.empty(); }
};

/// The format that a file's extension stands for, in any letter case. Text and
/// binary forms are told apart by their contents.
std::optional<InputFormat> formatOfPath(llvm::StringRef path);

/// The IR files that `path` names: itself, or all below it in sorted order.
llvm::Expected<std::vector<std::string>> findInputFiles(llvm::StringRef path);

/// The WORKLOADS arguments that select this workload at this size.
std::vector<std::string> workloadArguments(const Workload &workload,
                                           uint64_t slots);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_WORKLOAD_H
