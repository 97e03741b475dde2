// From pairs of cells to a verdict. `ab` and `compare` differ only in how they
// judge noisy figures, and in the command that reproduces a regression.

#ifndef SLOTBENCH_ANALYSIS_GATE_H
#define SLOTBENCH_ANALYSIS_GATE_H

#include "bench/analysis/Contrasts.h"
#include "bench/analysis/Reproduce.h"

namespace slotbench {

struct Gate {
  llvm::ArrayRef<CellPair> pairs;
  /// Those of `makeContrasts`, and any more.
  llvm::ArrayRef<Contrast> contrasts;
  const Thresholds &thresholds;
  /// Answers a contrast of a noisy metric.
  llvm::function_ref<Ruling(const Contrast &)> judgeNoisy;
  Reproducer reproduce;
  /// Reproduces a regression of the whole suite.
  std::string wholeCommand;
};

/// Findings come worst first. Fails if nothing at all could be compared.
llvm::Expected<Verdict> reachVerdict(const Gate &gate);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_GATE_H
