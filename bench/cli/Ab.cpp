// `slotbench ab`: measures two passes or tools, and fails on a regression.

#include "bench/ab/Ab.h"
#include "bench/check/Check.h"
#include "bench/cli/PlanOptions.h"
#include "bench/cli/VerdictOptions.h"

using namespace llvm;
using namespace slotbench;

Outcome slotbench::abCommand(CLI::App &app) {
  AbOptions ab;
  VerdictOptions output;
  require(addOption(app, "BASE_VARIANT", "", ab.baseSpelling,
                    "Such as fused@main/build"));
  require(addOption(app, "NEW_VARIANT", "", ab.newSpelling,
                    "The variant to judge"));
  declareWorkloadOptions(app, ab.plan);
  declareMetricOption(app, ab.plan);
  declareThresholdOption(app, ab.thresholds);
  addOption(app, "--budget", "SECONDS", ab.budgetSeconds,
            "When to stop sampling; by default 2 s a cell, or 25 s if more");
  addFlag(app, "--fail-fast", ab.failFast,
          "Stop at the first confirmed regression");
  output.declare(app);
  addOption(app, "-o,--output", "DIR", ab.folder,
            "Keep the samples here, and the verdict in every format");
  addFlag(app, "--overwrite", ab.overwrite,
          "Replace the results in the folder");
  addExample(app, "slotbench ab fused@../main/build fused");
  addExample(app, "slotbench ab 'old=tool:mlir-opt-19 --mem2reg' "
                  "'new=tool:mlir-opt-22 --mem2reg' --family diamonds");
  parseOptions(app);

  Verdict verdict = orExit(runAb(ab, findWrongResult, getArguments()));
  Outcome outcome = output.print(verdict);
  if (!ab.folder.empty())
    writeVerdictFiles(ab.folder, kVerdictFormats, verdict);
  return outcome;
}
