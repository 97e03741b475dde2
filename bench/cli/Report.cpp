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
  void declare(CLI::App &app) override {
    require(
        addOption(app, "RESULTS", "", path, "A results file, or its folder"));
    addOption(app, "--baseline", "RESULTS", baseline,
              "Results to compare with");
    addOption(app, "--store", "DIR", store, "A history, for trends");
    addOption(app, "-o,--output", "DIR", output,
              "Where report.html and plots/ go (default: beside the results)");
    addExample(app, "slotbench report results --baseline main-results "
                    "--store history -o site");
  }

  Expected<Outcome> run() override {
    Expected<Results> results = readResults(path);
    if (!results)
      return results.takeError();
    if (results->samples.empty())
      return requireUsableCell(summarize(*results), path);
    ReportExtras extras{.folder = {results->context, getArguments().front()}};
    if (baseline)
      if (Error error =
              compare(*results, extras.folder).moveInto(extras.comparison))
        return error;
    if (store)
      if (Error error =
              loadHistory(extras.folder.spell(*store)).moveInto(extras.history))
        return error;

    std::string folder = output.value_or(
        sys::fs::is_directory(path) ? path
                                    : sys::path::parent_path(path).str());
    if (Error error = writeReport(*results, folder, extras))
      return error;
    outs() << plainText(reportPathIn(folder)) << "\n";
    // The page of a run in which every cell failed still says why they did.
    if (Error error = requireUsableCell(summarize(*results), path))
      return error;
    return Outcome::Passed;
  }

private:
  Expected<Comparison> compare(const Results &results,
                               const CommandFolder &folder) const {
    Expected<Results> base = readResults(*baseline);
    if (!base)
      return base.takeError();
    Expected<Verdict> verdict = compareRuns(
        *base, results,
        {.basePath = folder.spell(*baseline), .program = folder.program});
    if (!verdict)
      return fail("{0} against {1}: {2}", path, *baseline,
                  toString(verdict.takeError()));
    std::string commit =
        HistoryRun{.commit = base->context.commit}.shortCommit();
    return Comparison{*baseline +
                          (commit.empty() ? "" : " (commit " + commit + ")"),
                      std::move(*verdict)};
  }

  std::string path;
  std::optional<std::string> baseline, store, output;
};

} // namespace

std::unique_ptr<Command> slotbench::createReport() {
  return std::make_unique<ReportCommand>();
}
