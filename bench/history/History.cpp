// Sorting the cells of stored runs into series.

#include "bench/history/History.h"
#include "bench/history/Detection.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

std::string Series::id() const {
  StringRef figure = kind == Kind::Value     ? StringRef(infoOf(metric).name)
                     : kind == Kind::Failure ? StringRef("failure")
                                             : StringRef("limit");
  return formatv("{0} {1} {2:x-16}", cell.name(), figure, conditions);
}

std::string HistoryRun::shortCommit() const {
  bool isHash = commit.size() >= 40 && all_of(commit, isHexDigit);
  return isHash ? commit.substr(0, 10) : commit;
}

/// Stable from one process to the next, since acceptances record it.
static uint64_t extendHash(uint64_t hash, StringRef text) {
  return hash * 0x9e3779b97f4a7c15 + xxh3_64bits(text);
}

static uint64_t extendHash(uint64_t hash, const Facts &facts) {
  for (const auto &[name, value] : facts)
    hash = extendHash(extendHash(hash, name), value);
  return hash;
}

namespace {

class HistoryBuilder {
public:
  explicit HistoryBuilder(History &history) : history(history) {}
  void add(uint64_t number, const Results &results);

private:
  struct Cell {
    /// The index of each series, by its kind, metric and conditions.
    SmallDenseMap<std::tuple<Series::Kind, Metric, uint64_t>, size_t> series;
    const Host *lastHost = nullptr;
  };

  void addSample(const Sample &sample, const Host &host,
                 const Thresholds::Set &thresholds);
  Series &addPoint(Cell &cell, const CellKey &key, Series::Kind kind,
                   Metric metric, uint64_t conditions, double value);
  void noteNovelty(const Host &before, const Host &now);

  History &history;
  std::map<CellKey, Cell> cells;
  std::map<uint64_t, Host> hosts;
};

} // namespace

Series &HistoryBuilder::addPoint(Cell &cell, const CellKey &key,
                                 Series::Kind kind, Metric metric,
                                 uint64_t conditions, double value) {
  auto [entry, isNew] = cell.series.try_emplace({kind, metric, conditions},
                                                history.series.size());
  if (isNew)
    history.series.push_back({key, kind, metric, conditions});
  Series &series = history.series[entry->second];
  series.runs.push_back(history.runs.size() - 1);
  series.values.push_back(value);
  return series;
}

void HistoryBuilder::noteNovelty(const Host &before, const Host &now) {
  std::string &novelty = history.runs.back().novelty;
  if (!novelty.empty())
    return;
  if (before.toolchain != now.toolchain)
    novelty = "the toolchain changed (" +
              describeDifference(before.toolchain, now.toolchain) + ")";
  else if (before.machine != now.machine)
    novelty = "the machine changed (" +
              describeDifference(before.machine, now.machine) + ")";
  else
    novelty = "an input or the way of measuring changed";
}

void HistoryBuilder::addSample(const Sample &sample, const Host &host,
                               const Thresholds::Set &thresholds) {
  // Whether a cell is skipped follows from the times of smaller sizes.
  if (sample.status == Status::Skipped)
    return;
  uint64_t hostHash = extendHash(extendHash(0, host.toolchain), host.machine);
  uint64_t forCosts =
      extendHash(extendHash(hostHash, sample.inputHash), nameOf(sample.method));
  uint64_t forOutput =
      extendHash(extendHash(0, host.toolchain), sample.inputHash);

  Cell &cell = cells[sample.cell];
  bool pastLimit =
      sample.status == Status::Timeout || sample.status == Status::OutOfMemory;
  auto addStatus = [&](Series::Kind kind, uint64_t conditions, bool failed) {
    Series &series = addPoint(cell, sample.cell, kind, {}, conditions, failed);
    if (failed)
      series.lastFailure = sample.status;
    return series.runs.size();
  };
  if (addStatus(Series::Kind::Limit, forCosts, pastLimit) == 1 && cell.lastHost)
    noteNovelty(*cell.lastHost, host);
  cell.lastHost = &hosts.try_emplace(hostHash, host).first->second;
  if (!pastLimit)
    addStatus(Series::Kind::Failure, forOutput, !sample.ok());

  for (const MetricInfo &info : kMetrics) {
    std::optional<double> value = sample.values[info.metric];
    // A noisy metric is judged by its logarithm.
    if (!sample.ok() || !value || !info.isJudged() ||
        (info.kind == MetricKind::Noisy && *value <= 0))
      continue;
    addPoint(cell, sample.cell, Series::Kind::Value, info.metric,
             info.isCost() ? forCosts : forOutput, *value)
        .threshold = thresholds.fractionOf(info.metric);
  }
}

void HistoryBuilder::add(uint64_t number, const Results &results) {
  const Context &context = results.context;
  history.runs.push_back({number, context.commit, context.date});
  for (const Sample &sample : results.samples)
    addSample(
        sample, results.hostOf(sample),
        context.thresholds.of(sample.cell.workload, sample.recipe.family));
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

  // Batches keep few parsed runs in memory.
  HistoryBuilder builder(history);
  constexpr size_t kBatch = 32;
  for (size_t start = 0; start < runs->size(); start += kBatch) {
    ArrayRef<StoredRun> batch = ArrayRef(*runs).slice(start).take_front(kBatch);
    Expected<std::vector<Results>> parsed = readAllResults(
        map_to_vector(batch, [](const StoredRun &run) { return run.path; }));
    if (!parsed)
      return parsed.takeError();
    for (auto [run, results] : zip_equal(batch, *parsed))
      builder.add(run.number, results);
  }
  detectShifts(history);
  return history;
}
