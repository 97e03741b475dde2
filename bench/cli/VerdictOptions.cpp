// The options and the output that `ab`, `compare` and `history check` share.

#include "bench/cli/VerdictOptions.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

void VerdictOptions::declare(CLI::App &app) {
  addFormatOption(app, kVerdictFormats, format, "How to print the verdict");
  allowOnly(
      addOption(app, "--fail-on", "VERDICT", failOn,
                "The mildest verdict that exits with 1; by default regression"),
      {"regression", "inconclusive"});
}

Outcome VerdictOptions::print(const Verdict &verdict) const {
  format->print(outs(), verdict);
  FindingKind mildestFailure = failOn == nameOf(FindingKind::Inconclusive)
                                   ? FindingKind::Inconclusive
                                   : FindingKind::Regression;
  return verdict.overall() <= mildestFailure ? Outcome::Failed
                                             : Outcome::Passed;
}

void slotbench::writeVerdictFiles(StringRef folder,
                                  ArrayRef<VerdictFormat> formats,
                                  const Verdict &verdict) {
  for (const VerdictFormat &each : formats)
    orExit(writeFile(folder + "/" + each.fileName,
                     [&](raw_ostream &out) { each.print(out, verdict); }));
}

void slotbench::declareThresholdOption(CLI::App &app,
                                       Thresholds::Set &thresholds) {
  allowRepeats(addParsedOption(
      app, "--threshold", "PERCENT|NAME=VALUE",
      "The smallest change that matters, such as 5 or exponent=0.1",

      [&](StringRef text) { return parseThreshold(text, thresholds); }));
}
