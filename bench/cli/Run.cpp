// `slotbench run`: measures passes, prints their ranking and draws the report.

#include "bench/check/Check.h"
#include "bench/cli/Command.h"
#include "bench/cli/PlanOptions.h"
#include "bench/measure/RunContext.h"
#include "bench/measure/Runner.h"
#include "bench/output/RankedTable.h"
#include "bench/output/Report.h"
#include "bench/plan/Sharding.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Clock.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

/// Makes Ctrl-C print how to resume. Nothing needs cleaning up, since the
/// results file is always whole and child processes die with their parent.
static void explainInterrupts() {
  auto handler = [](int number) {
    constexpr StringLiteral text =
        "\nslotbench: interrupted; the same command with --resume goes on\n";
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
    signal(number, SIG_DFL);
    raise(number);
  };
  if (signal(SIGINT, handler) == SIG_IGN)
    signal(SIGINT, SIG_IGN);
}

/// Blocks SIGXFSZ, so that passing a limit on file size is a write error, as a
/// full disk is, and does not kill the process.
static void blockFileSizeSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

static void printTimeSpent(const TimeSpent &spent, double total) {
  double rest =
      total - spent.timing - spent.counting - spent.preparing - spent.oracle;
  errs() << formatv(
      "Took {0}: timing {1:P0} (the passes alone {2:P0}), counting {3:P0}, "
      "making inputs {4:P0}, checking outputs {5:P0}, the rest {6:P0}\n",
      formatTime(total * 1e9), spent.timing / total, spent.timedSpans / total,
      spent.counting / total, spent.preparing / total, spent.oracle / total,
      rest / total);
}

static void present(const Results &results, StringRef folder, bool noReport) {
  printRankedTable(outs(), results);
  outs().flush();
  errs() << "Results: " << plainText(resultsPathIn(folder)) << "\n";
  if (noReport || results.samples.empty())
    return;
  orExit(writeReport(results, folder));
  errs() << "Report: " << plainText(reportPathIn(folder)) << "\n";
}

Outcome slotbench::runCommand(CLI::App &app) {
  PlanOptions planOptions = {
      .defaultVariants = {"upstream", "pattern-per-allocator", "batched",
                          "region-aware", "llvm-ir", "fused", "clone"}};
  std::optional<Shard> shard;
  std::string folder;
  bool resume = false, overwrite = false, noReport = false;
  declareWorkloadOptions(app, planOptions);
  declareVariantOption(app, planOptions);
  declareMetricOption(app, planOptions);
  addOption(app, "--samples", "N", planOptions.samples,
            "Processes that time each cell; slow cells get fewer");
  addParsedOption(
      app, "--shard", "I/N", "Run part I of N, counted from 1",
      [&](StringRef text) { return parseShard(text).moveInto(shard); });
  addOption(app, "-o,--output", "DIR", folder,
            "Where results go; by default a new slotbench-results[-N]");
  addFlag(app, "--resume", resume, "Go on with the results in the folder");
  addFlag(app, "--overwrite", overwrite, "Replace the results in the folder");
  addFlag(app, "--no-report", noReport, "Draw no plots and no report");
  addExample(app, "slotbench run --suite smoke");
  addExample(app, "slotbench run --family diamonds --slots 64 256 1024 "
                  "--variant fused 'mine=pipeline:sroa,mem2reg' -o out");
  addExample(app, "slotbench run --input corpus --metric time instructions");
  parseOptions(app);

  Clock::time_point started = Clock::now();
  Plan plan = orExit(makePlan(planOptions));
  plan.timesParsedIr = true;
  if (resume && overwrite)
    exitWith(fail("give either --resume or --overwrite"));
  EarlierResults earlier = EarlierResults::Refuse;
  if (resume || overwrite)
    earlier = resume ? EarlierResults::Resume : EarlierResults::Overwrite;
  if (folder.empty())
    folder = chooseResultsFolder(earlier);
  Context context = describeRun(plan, getArguments());
  context.shard = shard;
  Journal journal = orExit(Journal::open(folder, std::move(context), earlier));
  if (shard)
    keepShard(plan, *shard);

  explainInterrupts();
  blockFileSizeSignal();
  TimeSpent spent = orExit(runPlan(plan, findWrongResult, journal));
  present(orExit(journal.finish()), folder, noReport);
  printTimeSpent(spent, secondsSince(started));
  return Outcome::Passed;
}
