// Adding the points of a run to their series.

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

/// A hash of the conditions that `metric` depends on.
static uint64_t hashFor(Metric metric, ArrayRef<uint64_t> conditions) {
  uint64_t hash = 0;
  for (auto [condition, part] : zip_equal(kConditions, conditions))
    if (dependsOn(metric, condition))
      hash = extendHash(hash, part);
  return hash;
}

static uint64_t partOf(Condition condition, ArrayRef<uint64_t> conditions) {
  return conditions[static_cast<size_t>(condition)];
}

static std::string describeNovelty(const Host &before, const Host &now) {
  if (before.toolchain != now.toolchain)
    return "the toolchain changed (" +
           describeDifference(before.toolchain, now.toolchain) + ")";
  if (before.machine != now.machine)
    return "the machine changed (" +
           describeDifference(before.machine, now.machine) + ")";
  return "an input or the way of measuring changed";
}

/// A stored run of a plain file may state no library. It is taken to have had
/// the first one that is stated, so that its series go on.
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
      cell.series.try_emplace({figure, conditions}, history.series.size());
  if (isNew)
    history.series.push_back(
        {sample.cell, figure.first, figure.second, conditions});
  Series &series = history.series[entry->second];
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
  // A cell that failed for a fault may have had no input to hash.
  if (sample->ok() || pastLimit) {
    const Series &limit =
        add(Series::Kind::Limit, hashFor(Metric::Time, conditions), pastLimit);
    std::string &novelty = history.runs[currentRun].novelty;
    if (limit.runs.size() == 1 && cell.lastHost && novelty.empty())
      novelty = describeNovelty(*cell.lastHost, host);
  }
  uint64_t toolchain = partOf(Condition::Toolchain, conditions);
  cell.lastHost =
      &hosts
           .try_emplace({toolchain, partOf(Condition::Machine, conditions)},
                        host)
           .first->second;
  if (pastLimit)
    return;
  // Files that share a name share a `Cell`, and differ in size.
  uint64_t size = sample->cell.slots;
  const Series &failure =
      add(Series::Kind::Failure, extendHash(size, toolchain), !sample->ok());
  if (failure.runs.size() == 1)
    conditionsButToolchain[&failure - history.series.data()] = size;
}

void SeriesBuilder::addValues(Cell &cell, const Measured &measured,
                              const Results &results,
                              const MachineStates &states) {
  const Sample &sample = *measured.sample;
  Thresholds::Set thresholds =
      results.context.thresholds.of(sample.cell.workload, sample.recipe.family);
  for (const MetricInfo &info : kMetrics) {
    std::optional<double> value = sample.values[info.metric];
    // A noisy metric is judged by its logarithm.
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
      conditionsButToolchain[&series - history.series.data()] = comparable;
    if (info.metric == Metric::Time)
      series.referenceTimes.push_back(
          states.during(sample).value_or(MachineState()).referenceTime);
  }
}

/// `curve` holds the ok cells of one workload and variant, by size.
void SeriesBuilder::addExponents(ArrayRef<Measured> curve,
                                 const Context &context) {
  curve = curve.take_back(kFittedSizes);
  const Sample &largest = *curve.back().sample;
  CellKey key{largest.cell.workload, largest.cell.variant};
  Cell &cell = curves[key];
  for (const MetricInfo &info : kMetrics) {
    // RSS, net of the empty run, is too coarse at small sizes.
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
    // A lesser change in the exponent of time shows in the cells themselves.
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
    history.runs[run].hasGoodCell |= sample.ok();
    // Whether a cell is skipped follows from the times of smaller sizes.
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

/// Status and output quality compare across toolchains. Two toolchains that are
/// in use side by side still need a series each, but where one takes over from
/// another, its series starts from the other's last point.
void SeriesBuilder::finish() {
  std::map<std::tuple<CellKey, Figure, uint64_t>, const Series *> previous;
  for (auto [index, conditions] : conditionsButToolchain) {
    Series &series = history.series[index];
    const Series *before = std::exchange(
        previous[{series.cell, {series.kind, series.metric}, conditions}],
        &series);
    if (!before ||
        history.runs[before->runs.back()].commit ==
            history.runs[series.runs.front()].commit ||
        before->runs.back() > series.runs.front())
      continue;
    series.runs.insert(series.runs.begin(), before->runs.back());
    series.values.insert(series.values.begin(), before->values.back());
  }
}
