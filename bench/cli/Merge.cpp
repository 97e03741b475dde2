// `slotbench merge`: joins shards into one results file.

#include "bench/results/Merge.h"
#include "bench/cli/Command.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace slotbench;

namespace {

class MergeCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    require(addOption(app, "RESULTS", "", paths,
                      "Results files, or their folders"));
    require(addOption(app, "-o,--output", "DIR", folder,
                      "Where results.json goes"));
    addFlag(app, "--allow-missing", allowMissing,
            "Merge though a shard is missing or unfinished");
    addFlag(app, "--overwrite", overwrite, "Replace earlier results in DIR");
    addExample(app, "slotbench merge shard-1 shard-2 shard-3 -o whole");
  }

  Expected<Outcome> run() override {
    std::string path = resultsPathIn(folder);
    if (!overwrite && sys::fs::exists(path))
      return fail("{0} exists; name another folder, or add --overwrite", path);

    Expected<Merged> merged = readAndMerge();
    if (!merged)
      return merged.takeError();
    if (!merged->gaps.empty() && !allowMissing)
      return fail("{0}; add --allow-missing to merge what there is",
                  join(merged->gaps, "; "));
    for (const std::string &gap : merged->gaps)
      WithColor::warning(errs(), "slotbench") << plainText(gap) << '\n';

    const Results &results = merged->results;
    if (Error error = writeResults(path, results))
      return error;
    outs() << formatv("Merged {0} from {1} into {2}\n",
                      formatPlural(results.samples.size(), "sample"),
                      formatPlural(results.context.parts.size(), "run"),
                      plainText(path));
    return Outcome::Passed;
  }

private:
  Expected<Merged> readAndMerge() const {
    Expected<std::vector<Results>> all = readAllResults(paths);
    if (!all)
      return all.takeError();
    std::vector<NamedResults> inputs;
    for (auto [path, results] : zip_equal(paths, *all))
      inputs.push_back({path, std::move(results)});
    return mergeResults(std::move(inputs));
  }

  std::vector<std::string> paths;
  std::string folder;
  bool allowMissing = false;
  bool overwrite = false;
};

} // namespace

std::unique_ptr<Command> slotbench::createMerge() {
  return std::make_unique<MergeCommand>();
}
