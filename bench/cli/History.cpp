// `slotbench history add`, `check` and `accept`: results over commits.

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

namespace {

class AddCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    require(
        addOption(app, "RESULTS", "", path, "A results file, or its folder"));
    declareStore(app, folder);
    addOption(app, "--commit", "ID", commit,
              "The commit that was measured (default: the results' own)");
    addExample(app, "slotbench history add results --store history "
                    "--commit \"$(git rev-parse HEAD)\"");
  }

  Expected<Outcome> run() override {
    Expected<Results> results = readResults(path);
    if (!results)
      return results.takeError();
    if (results->samples.empty())
      return fail("{0}: the results have no cells", path);
    if (commit)
      renameCommit(StringRef(*commit).trim(), results->context);
    const std::string &id = results->context.commit;
    if (id.empty())
      return fail("{0}: no commit is known; name one with --commit", path);

    Expected<bool> isNew = Store(folder).add(*results);
    if (!isNew)
      return isNew.takeError();
    outs() << formatv(*isNew ? "Added the run of commit {0} to {1}\n"
                             : "This run of commit {0} is in {1} already\n",
                      plainText(id), plainText(folder));
    return Outcome::Passed;
  }

private:
  std::string path, folder;
  std::optional<std::string> commit;
};

class CheckCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    declareStore(app, folder);
    output.declare(app);
    addExample(app, "slotbench history check --store history");
  }

  Expected<Outcome> run() override {
    Expected<History> history = loadHistory(folder);
    if (!history)
      return history.takeError();
    return output.print(judgeHistory(*history, getArguments().front()));
  }

private:
  std::string folder;
  VerdictOptions output;
};

class AcceptCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    addOption(app, "COMMIT", "", commit,
              "The first bad commit, or the start of its name");
    addFlag(app, "--all", all, "Accept every regression that stands");
    declareStore(app, folder);
    addOption(app, "--reason", "TEXT", reason,
              "Why, for those who read it later");
    addExample(app, "slotbench history accept 1a2b3c4d5e --store history "
                    "--reason 'the price of a fix'");
  }

  Expected<Outcome> run() override {
    if (all != commit.empty())
      return fail("name either the first bad commit or --all");
    Expected<History> history = loadHistory(folder);
    if (!history)
      return history.takeError();
    Expected<std::vector<Event>> events = findStanding(*history, commit);
    if (!events)
      return events.takeError();
    for (const Event &event : *events) {
      if (Error error =
              history->store.accept(acceptanceOf(event, *history, reason)))
        return error;
      outs() << formatv("Accepted {0} at commit {1}\n",
                        formatPlural(event.members.size(), "regression"),
                        plainText(event.firstBad->shortCommit()));
    }
    if (events->empty())
      outs() << "No regression stands\n";
    return Outcome::Passed;
  }

private:
  std::string commit, folder, reason;
  bool all = false;
};

} // namespace

std::unique_ptr<Command> slotbench::createHistoryAdd() {
  return std::make_unique<AddCommand>();
}

std::unique_ptr<Command> slotbench::createHistoryCheck() {
  return std::make_unique<CheckCommand>();
}

std::unique_ptr<Command> slotbench::createHistoryAccept() {
  return std::make_unique<AcceptCommand>();
}
