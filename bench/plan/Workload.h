// What is promoted: a family with its settings, or a user's file.

#ifndef SLOTBENCH_PLAN_WORKLOAD_H
#define SLOTBENCH_PLAN_WORKLOAD_H

#include "generators/Generators.h"

#include <optional>

namespace slotbench {

enum class InputFormat { Mlir, Llvm };

/// Editors on Windows put it before text. Neither MLIR nor LLVM skips it.
constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

struct Workload {
  /// Unique within a plan, and free of slashes.
  std::string name;

  /// Empty for a file.
  std::string family;
  uint64_t seed = 1;
  SlotDialect dialect = SlotDialect::LLVM;
  /// The family's parameters that were set, as by `--set`.
  Settings settings;

  /// Empty for a family.
  std::string path;

  /// A pass pipeline that runs before promotion, and is timed on its own.
  std::string setup;

  bool isFile() const { return family.empty(); }
  /// Zero for a family, or for a file that is gone.
  uint64_t getFileBytes() const;
  bool operator==(const Workload &) const = default;
};

/// The format that a file's extension stands for, in any letter case. Text and
/// binary forms are told apart by their contents.
std::optional<InputFormat> formatOfPath(llvm::StringRef path);

/// A family with its default settings and its own set-up pipeline.
llvm::Expected<Workload> familyWorkload(llvm::StringRef family);

/// The IR files that `path` names: itself, or all below it in sorted order.
llvm::Expected<std::vector<Workload>> fileWorkloads(llvm::StringRef path);

/// What to generate for a family at this size.
ProgramSpec specOf(const Workload &workload, uint64_t slots);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_WORKLOAD_H
