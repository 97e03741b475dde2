// Turns pairs of cells into a verdict, for both `ab` and `compare`.

#ifndef SLOTBENCH_ANALYSIS_GATE_H
#define SLOTBENCH_ANALYSIS_GATE_H

#include "bench/analysis/ContrastJudge.h"
#include "bench/analysis/Reproduce.h"

namespace slotbench {

/// The subject of the finding on the mean time of all cells.
constexpr llvm::StringLiteral kWholeSuite = "whole suite";

struct Gate {
  llvm::ArrayRef<CellPair> pairs;
  const Thresholds &thresholds;
  const NoiseModel &noise;
  Rerun rerun;
  /// The command that reproduces a regression of the whole suite.
  std::string wholeCommand;
};

/// Findings come worst first. Fails if nothing at all could be compared.
llvm::Expected<Verdict> makeVerdict(const Gate &gate);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_GATE_H
