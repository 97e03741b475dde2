// The options and the output that `ab`, `compare` and `history check` share.

#include "bench/cli/VerdictOptions.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

void VerdictOptions::declare(Options &options) {
  options.pick("--format", "FORMAT", kVerdictFormats, format,
               "How to print the verdict");
  options
      .addParsed("--fail-on", "VERDICT",
                 "The mildest verdict that exits with 1; by default regression",
                 Option::Arity::One,
                 [this](StringRef name) {
                   mildestFailure = name == nameOf(Judgement::Inconclusive)
                                        ? Judgement::Inconclusive
                                        : Judgement::Regression;
                   return Error::success();
                 })
      .choices({"regression", "inconclusive"});
}

Outcome VerdictOptions::print(const Verdict &verdict) const {
  format->print(outs(), verdict);
  return verdict.overall() <= mildestFailure ? Outcome::Failed
                                             : Outcome::Passed;
}

Error slotbench::writeVerdictFiles(StringRef folder, const Verdict &verdict) {
  for (const VerdictFormat &each : kVerdictFormats)
    if (Error error =
            writeFile(folder + "/" + each.fileName,
                      [&](raw_ostream &out) { each.print(out, verdict); }))
      return error;
  return Error::success();
}

void slotbench::declareThresholdOption(Options &options,
                                       Thresholds::Set &thresholds) {
  options.addParsed(
      "--threshold", "PERCENT|NAME=VALUE",
      "The smallest change that matters, such as 5 or exponent=0.1",
      Option::Arity::Repeated,
      [&](StringRef text) { return parseThreshold(text, thresholds); });
}
