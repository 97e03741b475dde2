// `slotbench export`: prints results as CSV, or for a benchmark dashboard.

#include "bench/output/Export.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"

using namespace llvm;
using namespace slotbench;

Outcome slotbench::exportCommand(CLI::App &app) {
  std::string path;
  const ExportFormat *format = nullptr;
  require(addOption(app, "RESULTS", "", path, "A results file, or its folder"));
  require(addFormatOption(app, kExportFormats, format, "What to print"));
  addExample(app, "slotbench export results --format csv > results.csv");
  parseOptions(app);

  Results results = orExit(readResults(path));
  std::vector<CellSummary> cells = summarizeForGate(results);
  orExit(requireUsableCell(cells, path));
  format->print(outs(), cells);
  return Outcome::Passed;
}
