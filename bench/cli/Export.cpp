// slotbench export.

#include "bench/output/Export.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"

using namespace llvm;
using namespace slotbench;

namespace {

class Export : public Command {
  void declare(Options &options) override {
    options.add("RESULTS", "", path, "A results file, or its folder")
        .required();
    std::vector<std::string> names;
    for (const ExportFormat &each : kExportFormats)
      names.push_back(each.name.str());
    options.add("--format", "FORMAT", format, "What to print")
        .required()
        .choices(std::move(names));
    options.example("slotbench export results --format csv > results.csv");
  }

  Expected<Outcome> run() override {
    Expected<Results> results = readResults(path);
    if (!results)
      return results.takeError();
    std::ranges::find(kExportFormats, StringRef(format), &ExportFormat::name)
        ->print(outs(), summarizeForGate(*results));
    return Outcome::Passed;
  }

  std::string path, format;
};

} // namespace

std::unique_ptr<Command> slotbench::createExport() {
  return std::make_unique<Export>();
}
