// Reads and writes a history's folder: benchmark runs and accepted regressions.

#include "bench/history/Store.h"
#include "bench/analysis/Breakdown.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kFormatFile = "/history.json";
static constexpr StringLiteral kFormatKey = "slotbench_history_format";

static std::string hashOf(StringRef text) {
  return utohexstr(xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16);
}

static Error writeText(const Twine &path, StringRef text) {
  return writeFile(path, [&](raw_ostream &out) { out << text; });
}

/// Returns the JSON files in `folder`, sorted. A missing folder is not an
/// error, since Git keeps no empty folder.
static Expected<std::vector<std::string>> listJsonFiles(const Twine &folder) {
  std::vector<std::string> paths;
  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code)) {
    StringRef name = sys::path::filename(entry->path());
    if (name.ends_with_insensitive(".json") && !name.starts_with("."))
      paths.push_back(entry->path());
  }
  if (code && code != std::errc::no_such_file_or_directory)
    return createFileError(folder, code);
  sort(paths);
  return paths;
}

Error Store::checkFormat() const {
  std::string path = (folder + kFormatFile).str();
  if (!sys::fs::exists(path))
    return fail("{0}: no history is there; 'slotbench history add' starts one",
                folder);
  Expected<JsonDocument> document = JsonDocument::read(path);
  if (!document)
    return document.takeError();
  document->root().require(kFormatKey);
  std::optional<uint64_t> format = document->root().count(kFormatKey);
  if (Error error = document->takeError())
    return error;
  if (format > kHistoryFormat)
    return fail("{0}: the history has format {1}, and this slotbench reads up "
                "to {2}; use a newer slotbench",
                path, *format, kHistoryFormat);
  return Error::success();
}

/// Creates the history's folder and format file if they are missing. This needs
/// no lock, since processes that race write the same bytes.
Error Store::create() const {
  if (folder.empty())
    return fail("the name of the history's folder is empty");
  if (sys::fs::exists(folder + kFormatFile))
    return checkFormat();
  return writeText(folder + kFormatFile,
                   dumpJson({{kFormatKey.str(), kHistoryFormat}}) + "\n");
}

Expected<std::vector<StoredRun>> Store::listRuns() const {
  if (Error error = checkFormat())
    return error;
  Expected<std::vector<std::string>> paths = listJsonFiles(folder + "/runs");
  if (!paths)
    return paths.takeError();
  std::vector<StoredRun> runs;
  for (const std::string &path : *paths) {
    StoredRun &run = runs.emplace_back(0, path);
    if (sys::path::filename(path).consumeInteger(10, run.number))
      return fail("{0}: a run's name starts with its number; remove the file, "
                  "and add it with 'slotbench history add'",
                  path);
  }
  stable_sort(runs, [](const StoredRun &a, const StoredRun &b) {
    return a.number < b.number;
  });
  return runs;
}

/// Returns `results` with each set of repeated samples reduced to its medians.
static Results condense(const Results &results) {
  Results condensed{results.context};
  for (const CellSummary &cell : summarizeForGate(results)) {
    Sample &sample = condensed.samples.emplace_back(*cell.sample);
    sample.functionInstructions.clear();
    sample.irFunctions.clear();
    sample.passes.clear();
    for (PassCurves passes(cell); const CellSummary &pass : passes.cells)
      sample.passes.push_back({pass.cell.variant, pass.median(Metric::Time),
                               pass.median(Metric::Instructions)});
    for (const MetricInfo &info : kMetrics)
      sample.values[info.metric] = cell.median(info.metric);
  }
  return condensed;
}

Expected<bool> Store::add(const Results &results) const {
  if (Error error = create())
    return error;
  std::string text;
  raw_string_ostream stream(text);
  printResults(stream, condense(results));
  std::string hash = hashOf(text);

  // The system drops the lock when its holder ends, however that happens.
  std::error_code code;
  raw_fd_ostream lockFile(folder + "/.lock", code, sys::fs::OF_Append);
  if (code)
    return createFileError(folder + "/.lock", code);
  Expected<sys::fs::FileLocker> lock = lockFile.lock();
  if (!lock)
    return createFileError(folder + "/.lock", lock.takeError());

  Expected<std::vector<StoredRun>> runs = listRuns();
  if (!runs)
    return runs.takeError();
  if (any_of(*runs, [&](const StoredRun &run) {
        return sys::path::stem(run.path).ends_with(hash);
      }))
    return false;
  uint64_t number = runs->empty() ? 1 : runs->back().number + 1;
  if (Error error = writeText(
          formatv("{0}/runs/{1:D6}-{2}.json", folder, number, hash), text))
    return error;
  return true;
}

Error Store::accept(const Acceptance &acceptance) const {
  Json json = {{"commit", acceptance.commit},
               {"reason", acceptance.reason},
               {"run", acceptance.run},
               {"last_run", acceptance.lastRun}};
  for (const auto &[series, change] : acceptance.changes)
    json["changes"].push_back({{"series", series},
                               {"before", change.before},
                               {"after", change.after}});
  std::string text = dumpJson(json, 2) + "\n";
  return writeText(formatv("{0}/accepted/{1:D6}-{2}.json", folder,
                           acceptance.run, hashOf(text)),
                   text);
}

static Acceptance readAcceptance(const JsonObject &object) {
  for (StringRef key : {"commit", "run", "last_run"})
    object.require(key);
  Acceptance acceptance{object.string("commit").value_or(""),
                        object.string("reason").value_or(""),
                        object.count("run").value_or(0),
                        object.count("last_run").value_or(0)};
  for (const JsonObject &change : object.objects("changes"))
    acceptance.changes[change.string("series").value_or("")] = {
        change.number("before").value_or(0),
        change.number("after").value_or(0)};
  return acceptance;
}

Expected<std::vector<Acceptance>> Store::readAcceptances() const {
  Expected<std::vector<std::string>> paths =
      listJsonFiles(folder + "/accepted");
  if (!paths)
    return paths.takeError();
  std::vector<Acceptance> acceptances;
  for (const std::string &path : *paths) {
    Expected<JsonDocument> document = JsonDocument::read(path);
    if (!document)
      return document.takeError();
    acceptances.push_back(readAcceptance(document->root()));
    if (Error error = document->takeError())
      return error;
  }
  return acceptances;
}
