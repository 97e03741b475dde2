// Prints a verdict, which is a command's conclusion about regressions.

#ifndef SLOTBENCH_CLI_VERDICTOPTIONS_H
#define SLOTBENCH_CLI_VERDICTOPTIONS_H

#include "bench/cli/Command.h"
#include "bench/output/VerdictOutput.h"

namespace slotbench {

class VerdictOptions {
public:
  void declare(CLI::App &app);
  /// Prints `verdict` to standard output. Returns `Failed` if it is at least as
  /// bad as `--fail-on` says.
  Outcome print(const Verdict &verdict) const;

private:
  const VerdictFormat *format = &kVerdictFormats[0];
  std::string failOn;
};

void writeVerdictFiles(llvm::StringRef folder,
                       llvm::ArrayRef<VerdictFormat> formats,
                       const Verdict &verdict);

void declareThresholdOption(CLI::App &app, Thresholds::Set &thresholds);

} // namespace slotbench

#endif // SLOTBENCH_CLI_VERDICTOPTIONS_H
