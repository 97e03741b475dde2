// `slotbench history add`, `check` and `accept`: saves the results of each
// commit, looks for regressions in them, and marks a regression as intended.

#include "bench/cli/VerdictOptions.h"
#include "bench/history/HistoryVerdict.h"
#include "bench/measure/Checkout.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

using namespace llvm;
using namespace slotbench;

static void declareStore(CLI::App &app, std::string &folder) {
  require(
      addOption(app, "--store", "DIR", folder, "The folder of the history"));
}

Outcome slotbench::historyAddCommand(CLI::App &app) {
  std::string path, folder;
  std::optional<std::string> commit;
  require(addOption(app, "RESULTS", "", path, "A results file, or its folder"));
  declareStore(app, folder);
  addOption(app, "--commit", "ID", commit,
            "The commit that was measured (default: the results' own)");
  addExample(app, "slotbench history add results --store history "
                  "--commit \"$(git rev-parse HEAD)\"");
  parseOptions(app);

  Results results = orExit(readResults(path));
  if (results.samples.empty())
    exitWith(fail("{0}: the results have no cells", path));
  if (commit)
    renameCommit(StringRef(*commit).trim(), results.context);
  const std::string &id = results.context.commit;
  if (id.empty())
    exitWith(fail("{0}: no commit is known; name one with --commit", path));

  bool isNew = orExit(Store(folder).add(results));
  outs() << formatv(isNew ? "Added the run of commit {0} to {1}\n"
                          : "This run of commit {0} is in {1} already\n",
                    plainText(id), plainText(folder));
  return Outcome::Passed;
}

Outcome slotbench::historyCheckCommand(CLI::App &app) {
  std::string folder;
  VerdictOptions output;
  declareStore(app, folder);
  output.declare(app);
  addExample(app, "slotbench history check --store history");
  parseOptions(app);

  History history = orExit(loadHistory(folder));
  return output.print(judgeHistory(history, getArguments().front()));
}

Outcome slotbench::historyAcceptCommand(CLI::App &app) {
  std::string commit, folder, reason;
  bool all = false;
  addOption(app, "COMMIT", "", commit,
            "The first bad commit, or the start of its name");
  addFlag(app, "--all", all, "Accept every regression that stands");
  declareStore(app, folder);
  addOption(app, "--reason", "TEXT", reason,
            "Why, for those who read it later");
  addExample(app, "slotbench history accept 1a2b3c4d5e --store history "
                  "--reason 'the price of a fix'");
  parseOptions(app);

  if (all != commit.empty())
    exitWith(fail("name either the first bad commit or --all"));
  History history = orExit(loadHistory(folder));
  std::vector<Event> events = orExit(findStanding(history, commit));
  for (const Event &event : events) {
    orExit(history.store.accept(acceptanceOf(event, history, reason)));
    outs() << formatv("Accepted {0} at commit {1}\n",
                      formatPlural(event.members.size(), "regression"),
                      plainText(event.firstBad->shortCommit()));
  }
  if (events.empty())
    outs() << "No regression stands\n";
  return Outcome::Passed;
}
