// Adds each run's values to their series. A series holds one metric of one cell
// (workload, size and variant) from the runs that measured it comparably.

#include "bench/history/SeriesBuilder.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

static uint64_t extendHash(uint64_t hash, uint64_t part) {
  return (hash + 1) * 0x9e3779b97f4a7c15 + part;
}

static uint64_t hashOf(const Facts &facts) {
  uint64_t hash = 0;
  for (const auto &[name, value] : facts)
    hash = extendHash(extendHash(hash, xxh3_64bits(name)), xxh3_64bits(value));
  return hash;
}

static uint64_t hashFor(Metric metric, ArrayRef<uint64_t> conditions) {
  uint64_t hash = 0;
  for (auto [condition, part] : zip_equal(kConditions, conditions))
    if (dependsOn(metric, condition))
      hash = extendHash(hash, part);
  return hash;
}

static uint64_t partOf(Condition condition, ArrayRef<uint64_t> conditions) {
  return conditions[std::to_underlying(condition)];
}

static std::string describeNewConditions(const Host &before, const Host &now) {
  if (before.toolchain != now.toolchain)
    return "the toolchain changed (" +
           describeDifference(before.toolchain, now.toolchain) + ")";
  if (before.machine != now.machine)
    return "the machine changed (" +
           describeDifference(before.machine, now.machine) + ")";
  return "an input or the way of measuring changed";
}

/// Returns a hash of the toolchain. For imported Google Benchmark results, the
/// toolchain is that library's version and build type. The first one seen
/// hashes to 0, as does a saved run that records none, so they share a series.
uint64_t SeriesBuilder::hashToolchain(const Sample &sample, const Host &host) {
  if (sample.method != Method::Foreign)
    return hashOf(host.toolchain);
  if (firstLibrary.empty())
    firstLibrary = host.toolchain;
  return host.toolchain == firstLibrary ? 0 : hashOf(host.toolchain);
}

Series &SeriesBuilder::addPoint(Cell &cell, const Sample &sample, Figure figure,
                                uint64_t conditions, double value) {
  auto [entry, isNew] =
      cell.series.try_emplace({figure, conditions}, allSeries.size());
  if (isNew)
    allSeries.push_back({sample.cell, figure.first, figure.second, conditions});
  Series &series = allSeries[entry->second];
  series.runs.push_back(currentRun);
  series.values.push_back(value);
  if (series.recipe != sample.recipe)
    series.recipe = sample.recipe;
  return series;
}

void SeriesBuilder::addStatus(Cell &cell, const Measured &measured,
                              const Host &host) {
  const auto &[sample, conditions] = measured;
  auto add = [&](Series::Kind kind, uint64_t hash, bool failed) -> Series & {
    Series &series = addPoint(cell, *sample, {kind, {}}, hash, failed);
    if (failed)
      series.lastFailure = sample->status;
    return series;
  };
  bool pastLimit = sample->status == Status::Timeout ||
                   sample->status == Status::OutOfMemory;
  // The series of time and memory limits is keyed by input hash, which a
  // crashed cell may lack, so a crash adds no point to it.
  if (sample->ok() || pastLimit) {
    const Series &limit =
        add(Series::Kind::Limit, hashFor(Metric::Time, conditions), pastLimit);
    std::string &newConditions = runs[currentRun].newConditions;
    if (limit.runs.size() == 1 && cell.lastHost && newConditions.empty())
      newConditions = describeNewConditions(*cell.lastHost, host);
  }
  uint64_t toolchain = partOf(Condition::Toolchain, conditions);
  cell.lastHost =
      &hosts
           .try_emplace({toolchain, partOf(Condition::Machine, conditions)},
                        host)
           .first->second;
  if (pastLimit)
    return;
  // Input files of one name share a `Cell`, so the size tells them apart.
  uint64_t size = sample->cell.slots;
  const Series &failure =
      add(Series::Kind::Failure, extendHash(size, toolchain), !sample->ok());
  if (failure.runs.size() == 1)
    conditionsButToolchain[&failure - allSeries.data()] = size;
}

void SeriesBuilder::addValues(Cell &cell, const Measured &measured,
                              const Results &results,
                              const MachineStates &states) {
  const Sample &sample = *measured.sample;
  Thresholds::Set thresholds =
      results.context.thresholds.of(sample.cell.workload, sample.recipe.family);
  for (const MetricInfo &info : kMetrics) {
    std::optional<double> value = sample.values[info.metric];
    // A noisy metric is judged by its logarithm, so it must be positive.
    if (!value || !isGated(info.metric, sample.work) ||
        (info.kind == MetricKind::Noisy && *value <= 0))
      continue;
    uint64_t comparable = hashFor(info.metric, measured.conditions);
    std::optional<double> emptyRss = sample.values[Metric::EmptyRss];
    bool isNet = info.metric == Metric::PeakRss && emptyRss;
    uint64_t hash =
        extendHash(comparable, info.isCost() ? isNet
                                             : partOf(Condition::Toolchain,
                                                      measured.conditions));
    Series &series = addPoint(cell, sample, {Series::Kind::Value, info.metric},
                              hash, isNet ? netRss(*value, *emptyRss) : *value);
    series.threshold = thresholds.fractionOf(info.metric);
    series.leastChange = isNet ? kLeastRssChange : 0;
    if (!info.isCost() && series.runs.size() == 1)
      conditionsButToolchain[&series - allSeries.data()] = comparable;
    if (info.metric == Metric::Time)
      series.referenceTimes.push_back(
          states.during(sample).value_or(MachineState()).referenceTime);
  }
}

/// Adds a point for each cost's growth exponent, the k in cost ~ size^k.
/// `curve` holds the ok cells of one workload and variant in order of size.
void SeriesBuilder::addExponents(ArrayRef<Measured> curve,
                                 const Context &context) {
  curve = curve.take_back(kFittedSizes);
  const Sample &largest = *curve.back().sample;
  CellKey key{largest.cell.workload, largest.cell.variant};
  Cell &cell = curves[key];
  for (const MetricInfo &info : kMetrics) {
    // RSS gets no exponent: at small sizes it is mostly start-up memory.
    if (!info.isCost() || info.metric == Metric::PeakRss)
      continue;
    CostCurve costs{info.metric};
    uint64_t hash = 0;
    for (const auto &[sample, conditions] : curve)
      if (double cost = sample->values[info.metric].value_or(0); cost > 0) {
        costs.sizes.push_back(double(sample->cell.slots));
        costs.costs.push_back(cost);
        hash = extendHash(extendHash(hash, sample->cell.slots),
                          hashFor(info.metric, conditions));
      }
    if (costs.sizes.size() < 2)
      continue;
    Series &series =
        addPoint(cell, largest, {Series::Kind::Exponent, info.metric}, hash,
                 fitPower(costs).exponent);
    series.cell.slots = 0;
    series.threshold = exponentThreshold(
        costs, context.thresholds.of(key.workload, largest.recipe.family));
    // The exponent of time is noisy, so only a change of order counts. Smaller
    // changes show in the series of each size.
    if (series.isNoisy())
      series.threshold = std::max(series.threshold, kChangeOfOrder);
    series.curves.push_back(std::move(costs));
  }
}

void SeriesBuilder::add(size_t run, const Results &results, StringRef program) {
  currentRun = run;
  MachineStates states(results);
  std::map<std::pair<StringRef, StringRef>, std::map<uint64_t, Measured>>
      byCurve;
  const Host *host = nullptr;
  uint64_t machine = 0, toolchain = 0;
  for (const Sample &sample : results.samples) {
    runs[run].hasGoodCell |= sample.ok();
    // A cell is skipped when a smaller size failed or was too slow, which the
    // series of that size already shows.
    if (sample.status == Status::Skipped)
      continue;
    if (host != &results.hostOf(sample)) {
      host = &results.hostOf(sample);
      machine = hashOf(host->machine);
      toolchain =
          extendHash(hashToolchain(sample, *host), xxh3_64bits(program));
    }
    Measured measured{
        &sample,
        {inputs.hashOf(sample), uint64_t(sample.method), machine, toolchain}};
    Cell &cell = cells[stableKeyOf(sample)];
    addStatus(cell, measured, *host);
    if (!sample.ok())
      continue;
    addValues(cell, measured, results, states);
    if (sample.cell.slots > 0)
      byCurve[{sample.cell.workload, sample.cell.variant}][sample.cell.slots] =
          measured;
  }
  for (const auto &bySize : make_second_range(byCurve))
    if (bySize.size() > 1)
      addExponents(to_vector(make_second_range(bySize)), results.context);
}

/// Links series across a change of toolchain, which does not affect failures or
/// the output IR: the new toolchain's series starts with the last point of the
/// old one's. Toolchains that are in use side by side are not linked.
void SeriesBuilder::finish() {
  std::map<std::tuple<CellKey, Figure, uint64_t>, const Series *> previous;
  for (auto [index, conditions] : conditionsButToolchain) {
    Series &series = allSeries[index];
    const Series *before = std::exchange(
        previous[{series.cell, {series.kind, series.metric}, conditions}],
        &series);
    if (!before ||
        runs[before->runs.back()].commit == runs[series.runs.front()].commit ||
        before->runs.back() > series.runs.front())
      continue;
    series.runs.insert(series.runs.begin(), before->runs.back());
    series.values.insert(series.values.begin(), before->values.back());
  }
}
