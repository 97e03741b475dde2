// Runs a `tool:` variant: any program that takes mlir-opt's options, reads IR
// from standard input and prints it to standard output.

#ifndef SLOTBENCH_MEASURE_TOOL_H
#define SLOTBENCH_MEASURE_TOOL_H

#include "bench/plan/VariantSpec.h"
#include "bench/results/Results.h"
#include "bench/support/Process.h"

namespace slotbench {

struct ToolRun {
  /// `Ok` says that the tool ran its passes and printed something. Whether that
  /// is valid IR is for the caller to find out.
  Status status = Status::Ok;
  /// Why it failed, with the tool's own words.
  std::string message;
  std::string output;
  /// Without parsing, verifying and printing.
  double passSeconds = 0;
  uint64_t peakRssBytes = 0;
};

/// The variant's command, made to run its passes on one thread and unverified,
/// as they are run in process.
ProcessRequest makeToolRequest(const VariantSpec &variant, llvm::StringRef ir,
                               const Limits &limits);

/// Runs that command with its timing report on.
ToolRun runTool(const VariantSpec &variant, llvm::StringRef ir,
                const Limits &limits);

/// The line of the tool's `--version` that names a version, or nothing. Each
/// command is asked once.
std::string getToolVersion(const VariantSpec &variant, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOL_H
