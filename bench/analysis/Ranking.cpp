// Ranks the variants (the measured passes or tools) on each input, and computes
// their speed-ups and growth. A cell is one variant's result on one input.

#include "bench/analysis/Ranking.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace slotbench;

const RankedCell *RankedInput::cellOf(StringRef variant) const {
  auto found = std::ranges::find(cells, variant, &RankedCell::variant);
  return found == cells.end() ? nullptr : &*found;
}

const RankedInput &RankedWorkload::mainInput() const {
  return *std::ranges::max_element(
      inputs.rbegin(), inputs.rend(), {}, [](const RankedInput &input) {
        return std::pair(
            input.cells.front().speedup.has_value(),
            count_if(input.cells, std::mem_fn(&RankedCell::didJob)));
      });
}

unsigned RankedVariant::count(Participation participation) const {
  return count_if(cells, [&](const RankedCell *cell) {
    return cell->participation == participation;
  });
}

bool Ranking::mixesMethods() const {
  return any_of(overall, [](const RankedVariant &variant) {
    return variant.speedup && variant.speedup->mixedMethods;
  });
}

size_t Ranking::countInputs() const {
  size_t inputs = 0;
  for (const RankedWorkload &workload : workloads)
    inputs += workload.inputs.size();
  return inputs;
}

static Metric chooseMetric(ArrayRef<CellSummary> cells, bool timed) {
  auto wasMeasured = [&](Metric metric) {
    return any_of(cells, [&](const CellSummary &cell) {
      return cell.values[metric].has_value();
    });
  };
  if (!timed && wasMeasured(Metric::Instructions))
    return Metric::Instructions;
  for (const MetricInfo &info : kMetrics)
    if (info.isCost() && wasMeasured(info.metric))
      return info.metric;
  return Metric::Time;
}

static bool isWrong(const CellSummary &cell) {
  return cell.status == Status::WrongResult || cell.status == Status::InvalidIr;
}

/// Returns whether `cell` can be ranked, going by its status alone. `judgeWork`
/// then rules out the cells that promoted too little.
static Participation participationOf(const CellSummary &cell, Metric metric) {
  if (cell.status == Status::Unsupported)
    return Participation::NotMeasured;
  if (!cell.ok())
    return Participation::Unfinished;
  if (traitsOf(cell).isReference)
    return Participation::Reference;
  return cell.values[metric] ? Participation::DidJob
                             : Participation::NotMeasured;
}

/// Takes out of the ranking each cell that promoted much less than the best.
/// `lastShares` has the fraction that each variant promoted at its last size.
static void judgeWork(RankedInput &input, StringMap<double> &lastShares) {
  auto finished = to_vector(make_pointer_range(
      make_filter_range(input.cells, std::mem_fn(&RankedCell::didJob))));
  // The variants that promote everything may all have timed out by this size.
  // The best remaining variant must not then count as promoting 100%, so it
  // keeps the share that it had at the previous size.
  double bestShare = 0;
  std::vector<const CellSummary *> summaries;
  for (const RankedCell *cell : finished) {
    auto last = lastShares.try_emplace(cell->variant(), 1).first;
    bestShare = std::max(bestShare, last->second);
    summaries.push_back(cell->summary);
  }
  if (bestShare >= kLeastShareOfJob)
    bestShare = 1;
  for (auto [cell, work] : zip_equal(finished, measureWork(summaries))) {
    cell->work = work;
    lastShares[cell->variant()] = cell->work.share *= bestShare;
    if (cell->work.share < kLeastShareOfJob)
      cell->participation = traitsOf(*cell->summary).work == Work::Unknown
                                ? Participation::OtherWork
                                : Participation::SkippedWork;
  }
}

static void rankCells(RankedInput &input, Metric metric) {
  stable_sort(input.cells, [&](const RankedCell &a, const RankedCell &b) {
    return std::pair(a.participation, a.summary->median(metric)) <
           std::pair(b.participation, b.summary->median(metric));
  });
  for (auto [index, cell] : enumerate(input.cells))
    if (cell.didJob())
      cell.rank = index + 1;
}

static RankedWorkload rankWorkload(ArrayRef<CellSummary> cells, Metric metric) {
  StringSet<> wrong;
  for (const CellSummary &cell : make_filter_range(cells, isWrong))
    wrong.insert(cell.cell.variant);
  std::map<uint64_t, RankedInput> bySize;
  for (const CellSummary &cell : cells)
    bySize[cell.cell.slots].cells.push_back(
        {&cell, wrong.contains(cell.cell.variant)
                    ? Participation::Wrong
                    : participationOf(cell, metric)});

  RankedWorkload workload{cells.front().cell.workload};
  StringMap<double> lastShares;
  StringSet<> noExponent = wrong;
  for (RankedInput &input : make_second_range(bySize)) {
    judgeWork(input, lastShares);
    rankCells(input, metric);
    for (const RankedCell &cell : input.cells)
      if (cell.participation == Participation::SkippedWork)
        noExponent.insert(cell.variant());
    workload.inputs.push_back(std::move(input));
  }
  workload.curves = fitCurves(cells);
  for (Curve &curve : workload.curves)
    if (noExponent.contains(curve.variant()))
      curve.exponent = {};
  return workload;
}

/// Returns the variant that speed-ups are relative to: the built-in baseline
/// that is ranked beside another variant most often. Without one, it is the
/// first variant that is ever ranked beside another.
static std::string chooseBaseline(ArrayRef<CellSummary> cells,
                                  ArrayRef<RankedWorkload> workloads) {
  StringMap<unsigned> comparisons;
  for (const RankedWorkload &workload : workloads)
    for (const RankedInput &input : workload.inputs)
      if (input.cells.size() > 1 && input.cells[1].didJob())
        for (const RankedCell &cell : input.cells)
          comparisons[cell.variant()] += cell.didJob();

  std::string baseline;
  std::optional<unsigned> best;
  for (const CellSummary &cell : cells) {
    unsigned count = comparisons.lookup(cell.cell.variant);
    unsigned score = traitsOf(cell).isBaseline ? count : 0;
    if (count > 0 && score > best)
      std::tie(baseline, best) = std::pair(cell.cell.variant, score);
  }
  return baseline;
}

static void addSpeedups(RankedInput &input, StringRef baseline, Metric metric) {
  const RankedCell *base = input.cellOf(baseline);
  if (!base || !base->didJob())
    return;
  Quartiles baseCost = base->summary->values[metric].value_or(Quartiles());
  for (RankedCell &cell : input.cells) {
    Quartiles cost = cell.summary->values[metric].value_or(Quartiles());
    if (!cell.didJob() || cost.median <= 0 || baseCost.median <= 0)
      continue;
    Speedup &speedup = cell.speedup.emplace(baseCost.median / cost.median,
                                            cell.summary->sample->method !=
                                                base->summary->sample->method);
    if (infoOf(metric).kind == MetricKind::Noisy)
      speedup.fewestSamples = std::min(cost.count, baseCost.count);
  }
}

Ranking slotbench::rankVariants(ArrayRef<CellSummary> cells, bool timed) {
  Ranking ranking;
  ranking.metric = chooseMetric(cells, timed);
  auto sameWorkload = [](const CellSummary &a, const CellSummary &b) {
    return a.cell.workload == b.cell.workload;
  };
  for (ArrayRef<CellSummary> workload : groupAdjacent(cells, sameWorkload))
    ranking.workloads.push_back(rankWorkload(workload, ranking.metric));
  ranking.baseline = chooseBaseline(cells, ranking.workloads);
  if (!ranking.baseline.empty())
    for (RankedWorkload &workload : ranking.workloads)
      for (RankedInput &input : workload.inputs)
        addSpeedups(input, ranking.baseline, ranking.metric);
  ranking.overall = rankOverall(ranking.workloads, ranking.metric);
  return ranking;
}
