// The options and the output that `ab`, `compare` and `history check` share.

#include "bench/cli/VerdictOptions.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

void VerdictOptions::declare(Options &options) {
  std::vector<std::string> names;
  for (const VerdictFormat &each : kVerdictFormats)
    names.push_back(each.name.str());
  options.add("--format", "FORMAT", format, "How to print the verdict")
      .choices(std::move(names));
}

Outcome VerdictOptions::print(const Verdict &verdict) const {
  for (const VerdictFormat &each : kVerdictFormats)
    if (each.name == format)
      each.print(outs(), verdict);
  return verdict.failed() ? Outcome::Failed : Outcome::Passed;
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
                                       std::optional<double> &percent) {
  options.addParsed(
      "--threshold", "PERCENT",
      "The smallest change in a cost that matters; overrides the suite's",
      Option::Arity::One, [&percent](StringRef text) -> Error {
        text.consume_back("%");
        if (Error error = parseOptionValue(text, percent))
          return error;
        if (*percent < 0)
          return fail("a threshold cannot be negative");
        return Error::success();
      });
}
