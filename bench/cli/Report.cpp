// `slotbench report`: draws plots and an HTML page from saved results.

#include "bench/output/Report.h"
#include "bench/analysis/Compare.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static Comparison compare(const Results &results, StringRef path,
                          const std::string &baseline,
                          const CommandFolder &folder) {
  Results base = orExit(readResults(baseline));
  Expected<Verdict> verdict = compareRuns(
      base, results,
      {.basePath = folder.spell(baseline), .program = folder.program});
  if (!verdict)
    exitWith(fail("{0} against {1}: {2}", path, baseline,
                  toString(verdict.takeError())));
  std::string commit = HistoryRun{.commit = base.context.commit}.shortCommit();
  return {baseline + (commit.empty() ? "" : " (commit " + commit + ")"),
          std::move(*verdict)};
}

Outcome slotbench::reportCommand(CLI::App &app) {
  std::string path;
  std::optional<std::string> baseline, store, output;
  require(addOption(app, "RESULTS", "", path, "A results file, or its folder"));
  addOption(app, "--baseline", "RESULTS", baseline, "Results to compare with");
  addOption(app, "--store", "DIR", store, "A history, for trends");
  addOption(app, "-o,--output", "DIR", output,
            "Where report.html and plots/ go (default: beside the results)");
  addExample(app, "slotbench report results --baseline main-results "
                  "--store history -o site");
  parseOptions(app);

  Results results = orExit(readResults(path));
  if (results.samples.empty())
    exitWith(requireUsableCell(summarize(results), path));
  ReportExtras extras{.folder = {results.context, getArguments().front()}};
  if (baseline)
    extras.comparison = compare(results, path, *baseline, extras.folder);
  if (store)
    extras.history = orExit(loadHistory(extras.folder.spell(*store)));

  std::string folder = output.value_or(
      sys::fs::is_directory(path) ? path : sys::path::parent_path(path).str());
  orExit(writeReport(results, folder, extras));
  outs() << plainText(reportPathIn(folder)) << "\n";
  // This check comes last, so that a run in which every measurement failed
  // still gets a page that says why.
  orExit(requireUsableCell(summarize(results), path));
  return Outcome::Passed;
}
