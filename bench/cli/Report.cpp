// `slotbench report`: draws plots and an HTML page from stored results.

#include "bench/output/Report.h"
#include "bench/analysis/Compare.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

namespace {

class ReportCommand final : public Command {
public:
  void declare(Options &options) override {
    options.add("RESULTS", "", path, "A results file, or its folder")
        .required();
    options.add("--baseline", "RESULTS", baseline, "Results to compare with");
    options.add("--store", "DIR", store, "A history, for trends");
    options.add(
        "-o,--output", "DIR", output,
        "Where report.html and plots/ go (default: beside the results)");
    options.example("slotbench report results --baseline main-results "
                    "--store history -o site");
  }

  Expected<Outcome> run() override {
    Expected<Results> results = readResults(path);
    if (!results)
      return results.takeError();
    ReportExtras extras;
    if (baseline)
      if (Error error = compare(*results).moveInto(extras.comparison))
        return error;
    if (store)
      if (Error error = loadHistory(*store).moveInto(extras.history))
        return error;

    std::string folder = output.value_or(
        sys::fs::is_directory(path) ? path
                                    : sys::path::parent_path(path).str());
    if (Error error = writeReport(*results, folder, extras))
      return error;
    outs() << plainText(reportPathIn(folder)) << "\n";
    return Outcome::Passed;
  }

private:
  Expected<Verdict> compare(const Results &results) const {
    Expected<Results> base = readResults(*baseline);
    if (!base)
      return base.takeError();
    Expected<Verdict> verdict =
        compareRuns(*base, results, {.basePath = *baseline});
    if (!verdict)
      return fail("{0} against {1}: {2}", path, *baseline,
                  toString(verdict.takeError()));
    return verdict;
  }

  std::string path;
  std::optional<std::string> baseline, store, output;
};

} // namespace

std::unique_ptr<Command> slotbench::createReport() {
  return std::make_unique<ReportCommand>();
}
