// `slotbench merge`: joins the results of a run that was split among machines.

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

Outcome slotbench::mergeCommand(CLI::App &app) {
  std::vector<std::string> paths;
  std::string folder;
  bool allowMissing = false, overwrite = false;
  require(
      addOption(app, "RESULTS", "", paths, "Results files, or their folders"));
  require(
      addOption(app, "-o,--output", "DIR", folder, "Where results.json goes"));
  addFlag(app, "--allow-missing", allowMissing,
          "Merge though a shard is missing or unfinished");
  addFlag(app, "--overwrite", overwrite, "Replace earlier results in DIR");
  addExample(app, "slotbench merge shard-1 shard-2 shard-3 -o whole");
  parseOptions(app);

  std::string path = resultsPathIn(folder);
  if (!overwrite && sys::fs::exists(path))
    exitWith(fail("{0} exists; name another folder, or add --overwrite", path));
  std::vector<Results> all = orExit(readAllResults(paths));
  std::vector<NamedResults> inputs;
  for (auto [name, results] : zip_equal(paths, all))
    inputs.push_back({name, std::move(results)});
  Merged merged = orExit(mergeResults(std::move(inputs)));
  if (!merged.gaps.empty() && !allowMissing)
    exitWith(fail("{0}; add --allow-missing to merge what there is",
                  join(merged.gaps, "; ")));
  for (const std::string &gap : merged.gaps)
    WithColor::warning(errs(), "slotbench") << plainText(gap) << '\n';

  const Results &results = merged.results;
  orExit(writeResults(path, results));
  outs() << formatv("Merged {0} from {1} into {2}\n",
                    formatPlural(results.samples.size(), "sample"),
                    formatPlural(results.context.parts.size(), "run"),
                    plainText(path));
  return Outcome::Passed;
}
