// Loads a history: reads its runs, orders them by commit, and finds the lasting
// changes in each metric.

#include "bench/history/History.h"
#include "bench/history/Detection.h"
#include "bench/history/RunOrder.h"
#include "bench/history/SeriesBuilder.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/Parallel.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

/// Returns a program name for each run. Names are needed only if some commit
/// has plain Google Benchmark files from several programs; otherwise all are
/// "". The name is the executable's file name, or its path if the file names
/// are equal. A name seen at only one commit, such as one with a build number,
/// becomes "".
static std::vector<StringRef> namePrograms(ArrayRef<Context> runs) {
  for (bool usesPath : {false, true}) {
    std::vector<StringRef> names;
    StringMap<StringSet<>> commitsByName;
    for (const Context &run : runs) {
      StringRef path = run.version.empty() ? StringRef(run.command) : "";
      names.push_back(usesPath ? path : sys::path::filename(path));
      commitsByName[names.back()].insert(run.commit);
    }
    StringMap<StringRef> firstOfCommit;
    bool hasSeveral = false;
    for (auto [run, name] : zip_equal(runs, names)) {
      if (commitsByName[name].size() == 1)
        name = "";
      if (!name.empty())
        hasSeveral |=
            firstOfCommit.try_emplace(run.commit, name).first->second != name;
    }
    if (hasSeveral)
      return names;
  }
  return std::vector<StringRef>(runs.size());
}

static Error addRuns(History &history, ArrayRef<StoredRun> stored) {
  std::vector<Context> contexts(stored.size());
  if (Error error = tryInParallel(stored.size(), [&](size_t index) {
        return readContext(stored[index].path).moveInto(contexts[index]);
      }))
    return error;
  std::vector<size_t> order = orderByCommit(contexts);
  std::vector<StringRef> programs = namePrograms(contexts);
  for (size_t index : order)
    history.runs.push_back({.number = stored[index].number,
                            .commit = contexts[index].commit,
                            .date = contexts[index].date,
                            .dirty = contexts[index].dirty,
                            .path = stored[index].path});
  history.newest = contexts[order.back()];

  // Batches keep few parsed runs in memory.
  SeriesBuilder builder(history.series, history.runs);
  constexpr size_t kBatch = 32;
  for (size_t start = 0; start < order.size(); start += kBatch) {
    Expected<std::vector<Results>> batch = readAllResults(
        map_to_vector(ArrayRef(history.runs).slice(start).take_front(kBatch),
                      [](const HistoryRun &run) { return run.path; }));
    if (!batch)
      return batch.takeError();
    for (auto [offset, results] : enumerate(*batch))
      builder.add(start + offset, results, programs[order[start + offset]]);
  }
  builder.finish();
  return Error::success();
}

Expected<History> slotbench::loadHistory(StringRef folder) {
  History history{Store(folder)};
  Expected<std::vector<StoredRun>> runs = history.store.listRuns();
  if (!runs)
    return runs.takeError();
  if (runs->empty())
    return fail(
        "{0}: the history has no runs; 'slotbench history add' adds one",
        folder);
  if (Error error =
          history.store.readAcceptances().moveInto(history.acceptances))
    return error;
  if (Error error = addRuns(history, *runs))
    return error;
  detectShifts(history.series);
  return history;
}
