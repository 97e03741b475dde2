// Runs an external tool (`tool:` on the command line): any program that takes
// mlir-opt's options, reads IR from standard input and prints the result.

#ifndef SLOTBENCH_MEASURE_TOOL_H
#define SLOTBENCH_MEASURE_TOOL_H

#include "bench/measure/TimingReport.h"
#include "bench/plan/VariantSpec.h"
#include "bench/results/Results.h"
#include "bench/support/Process.h"

namespace slotbench {

constexpr llvm::StringLiteral kEmptyModule = "module {}\n";

/// The option that has Callgrind count a tool's passes alone.
constexpr char kCountInPassManager[] =
    "--toggle-collect=mlir::PassManager::run(*";
constexpr char kNoPassManagerSymbol[] =
    "the tool has no symbol mlir::PassManager::run to count instructions in; "
    "use a build that is not stripped";

struct ToolRun {
  /// `Ok` says that the tool ran its passes and printed something. Whether that
  /// is valid IR is for the caller to find out.
  Status status = Status::Ok;
  /// Why the run failed, with the tool's own words.
  std::string message;
  std::string output;
  /// The time of the passes, without parsing, verifying and printing.
  double passSeconds = 0;
  std::vector<TimedPass> passes;
  uint64_t peakRssBytes = 0;
};

/// Describes a run of a tool on `ir`, with `options` added. The passes run on
/// one thread and without the verifier, as slotbench runs its own.
ProcessRequest makeToolRequest(llvm::ArrayRef<std::string> command,
                               llvm::StringRef ir, const Limits &limits,
                               llvm::ArrayRef<std::string> options = {});

/// Runs what `makeToolRequest` describes. A program that cannot start gives the
/// exit code 127.
ProcessResult askTool(llvm::ArrayRef<std::string> command, llvm::StringRef ir,
                      const Limits &limits,
                      llvm::ArrayRef<std::string> options);

/// Has the tool verify `ir` and print it in the generic form, with its passes
/// skipped.
ProcessResult printGenericForm(const VariantSpec &variant, llvm::StringRef ir,
                               const Limits &limits);

/// Runs the tool with its timing report on.
ToolRun runTool(const VariantSpec &variant, llvm::StringRef ir,
                const Limits &limits);

/// The line of the tool's `--version` that names a version, or nothing. Each
/// command is asked once.
std::string getToolVersion(const VariantSpec &variant, const Limits &limits);

/// The peak resident memory of the tool on an empty module. Each command is
/// run once.
uint64_t getEmptyRssBytes(const VariantSpec &variant, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOL_H
