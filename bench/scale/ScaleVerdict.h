// Decides whether a pass is steep: its cost grows too fast with input size.

#ifndef SLOTBENCH_SCALE_SCALEVERDICT_H
#define SLOTBENCH_SCALE_SCALEVERDICT_H

#include "bench/analysis/Verdict.h"
#include "bench/scale/Scale.h"

namespace slotbench {

/// A pass that `--expect-steep` allows to be too steep, up to an exponent.
struct Pin {
  std::string pass;
  double exponent = std::numeric_limits<double>::infinity();
};

/// Reads "PASS" or "PASS=EXPONENT".
llvm::Expected<Pin> parsePin(llvm::StringRef text);

/// Rounds to the two decimals that are reported.
double roundExponent(double exponent);

struct ScaleContext {
  const VariantSpec &variant;
  const ScaleOptions &options;
  /// Whether the user named no workload, so all built-in templates are tried.
  bool triesAllShapes = false;
  std::vector<Pin> pins;
  /// For the commands that reproduce a finding.
  std::string program;
  std::vector<std::string> sharedArguments;
};

/// Returns a finding for each pass on each workload, and for each failure. A
/// pass that is expected to be steep and is not counts as an improvement. Fails
/// if a workload gave bad IR, or if nothing was measured.
llvm::Expected<Verdict> judgeGrowth(llvm::ArrayRef<ScaleResult> results,
                                    const ScaleContext &context);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_SCALEVERDICT_H
