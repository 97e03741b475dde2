// The regression check of `slotbench ab` and `compare`. It takes the base and
// new results of each cell (one workload, size and variant), and returns a
// verdict: a list of findings, each saying whether one metric got worse.

#ifndef SLOTBENCH_ANALYSIS_GATE_H
#define SLOTBENCH_ANALYSIS_GATE_H

#include "bench/analysis/ContrastJudge.h"
#include "bench/analysis/Reproduce.h"

namespace slotbench {

/// The `Finding::subject` that is shown in place of a cell's name when a
/// finding is about the mean time of all cells.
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
