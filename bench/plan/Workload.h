// A workload is a source of IR: a family (a built-in generator) with its
// settings, a Jinja template, a user's generator or a file. All but a file have
// a size.

#ifndef SLOTBENCH_PLAN_WORKLOAD_H
#define SLOTBENCH_PLAN_WORKLOAD_H

#include "generators/Generators.h"

#include <optional>

namespace slotbench {

enum class InputFormat { Mlir, Llvm };

/// Windows editors start text with this mark, which MLIR and LLVM do not skip.
constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// Stands for the size in the words of a generator.
constexpr llvm::StringLiteral kSizePlaceholder = "{n}";

/// Exactly one of `family`, `path` and `generator` is set.
struct Workload {
  /// Unique within a plan, and free of slashes.
  std::string name;

  std::string family;
  uint64_t seed = 1;
  SlotDialect dialect = SlotDialect::LLVM;
  /// The family's parameters that were set, as by `--set`.
  Settings settings;

  /// The path of an IR file, or of a template if it ends in `.j2`.
  std::string path;
  /// The command line of a program that prints IR.
  std::string generator;

  /// A pass pipeline that runs before promotion, and is timed on its own.
  std::string setup;

  bool isFamily() const { return !family.empty(); }
  bool isGenerator() const { return !generator.empty(); }
  bool isTemplate() const;
  bool isFile() const { return !path.empty() && !isTemplate(); }
  /// Whether the workload is LLVM IR, which must be imported into MLIR.
  bool isLlvm() const;
  /// Returns the size of the file at `path`, or zero if there is none.
  uint64_t getFileBytes() const;
  bool operator==(const Workload &) const = default;
};

/// The format that a file's extension stands for, in any letter case. Text and
/// binary forms are told apart by their contents.
std::optional<InputFormat> formatOfPath(llvm::StringRef path);

/// A family with its default settings and its own set-up pipeline.
llvm::Expected<Workload> familyWorkload(llvm::StringRef family);

/// The files and templates that `path` names: itself, or those below it in
/// sorted order. A folder with no known kind of file gives all its files.
llvm::Expected<std::vector<Workload>> fileWorkloads(llvm::StringRef path);

/// Fails if `workload` is a file with no extension that we know. Only an
/// external tool can be given such a file.
llvm::Error checkKindOfFile(const Workload &workload);

/// Returns the workload of a user's generator, which runs in `folder` if given.
llvm::Expected<Workload> generatorWorkload(llvm::StringRef command,
                                           llvm::StringRef folder = "");

ProgramSpec specOf(const Workload &workload, uint64_t slots);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_WORKLOAD_H
