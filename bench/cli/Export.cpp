// `slotbench export`: prints results for a spreadsheet or another tracker.

#include "bench/output/Export.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"

using namespace llvm;
using namespace slotbench;

namespace {

class ExportCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    require(
        addOption(app, "RESULTS", "", path, "A results file, or its folder"));
    require(addFormatOption(app, kExportFormats, format, "What to print"));
    addExample(app, "slotbench export results --format csv > results.csv");
  }

  Expected<Outcome> run() override {
    Expected<Results> results = readResults(path);
    if (!results)
      return results.takeError();
    std::vector<CellSummary> cells = summarizeForGate(*results);
    if (Error error = requireUsableCell(cells, path))
      return error;
    format->print(outs(), cells);
    return Outcome::Passed;
  }

private:
  std::string path;
  const ExportFormat *format = nullptr;
};

} // namespace

std::unique_ptr<Command> slotbench::createExport() {
  return std::make_unique<ExportCommand>();
}
