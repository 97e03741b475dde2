// Ranks within each contest, then standings over all of them.

#include "bench/analysis/Ranking.h"

#include "llvm/ADT/MapVector.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace slotbench;

static constexpr double kLast = std::numeric_limits<double>::infinity();

static bool isWrong(const CellSummary &cell) {
  return cell.status == Status::WrongResult || cell.status == Status::InvalidIr;
}

static std::string chooseBaseline(ArrayRef<CellSummary> cells) {
  std::string first;
  for (const CellSummary &cell : cells) {
    if (cell.cell.variant == "upstream")
      return cell.cell.variant;
    if (first.empty() && cell.cell.variant != kFloorVariant)
      first = cell.cell.variant;
  }
  return first;
}

static Metric chooseMetric(ArrayRef<CellSummary> cells) {
  for (const MetricInfo &info : kMetrics)
    if (info.isCost() && any_of(cells, [&](const CellSummary &cell) {
          return cell.values[info.metric].has_value();
        }))
      return info.metric;
  return Metric::Time;
}

/// `wrong` names the variants that were wrong at some size of this workload.
static void judgeContest(Contest &contest, const Ranking &ranking,
                         const std::set<StringRef> &wrong) {
  auto competes = [&](const CellSummary &cell) {
    return cell.median(ranking.metric) && cell.cell.variant != kFloorVariant &&
           !wrong.contains(cell.cell.variant);
  };
  const CellSummary *baseline = nullptr;
  double fewestLeft = kLast;
  for (const Placing &placing : contest.placings) {
    const CellSummary &cell = *placing.summary;
    if (cell.cell.variant == ranking.baseline && cell.median(ranking.metric))
      baseline = &cell;
    if (competes(cell))
      fewestLeft =
          std::min(fewestLeft, cell.median(Metric::SlotsLeft).value_or(kLast));
  }

  for (Placing &placing : contest.placings) {
    const CellSummary &cell = *placing.summary;
    placing.promotedLess = cell.cell.variant != kFloorVariant &&
                           cell.median(Metric::SlotsLeft) > fewestLeft;
    if (!baseline || !(cell.median(ranking.metric) > 0))
      continue;
    placing.speedup =
        *baseline->median(ranking.metric) / *cell.median(ranking.metric);
    placing.mixedMethods = cell.sample->method != baseline->sample->method;
  }

  auto merit = [&](const Placing &placing) {
    const CellSummary &cell = *placing.summary;
    return std::tuple(!competes(cell),
                      placing.promotedLess ? cell.median(Metric::SlotsLeft) : 0,
                      cell.median(ranking.metric).value_or(kLast), &cell);
  };
  sort(contest.placings,
       [&](const Placing &a, const Placing &b) { return merit(a) < merit(b); });
  for (auto [index, placing] : enumerate(contest.placings))
    if (competes(*placing.summary))
      placing.rank = index + 1;
}

static void addContests(ArrayRef<CellSummary> workload, Ranking &ranking) {
  std::map<uint64_t, std::vector<Placing>> bySize;
  std::set<StringRef> wrong;
  for (const CellSummary &cell : workload) {
    bySize[cell.cell.slots].push_back({&cell});
    if (isWrong(cell))
      wrong.insert(cell.cell.variant);
  }
  for (auto &[slots, placings] : bySize)
    judgeContest(ranking.contests.emplace_back(workload.front().cell.workload,
                                               slots, std::move(placings)),
                 ranking, wrong);
}

static Standing standingOf(StringRef variant,
                           ArrayRef<const Placing *> placings) {
  Standing standing{variant.str()};
  double logSum = 0;
  for (const Placing *placing : placings) {
    const CellSummary &cell = *placing->summary;
    standing.promotedLess += placing->promotedLess;
    standing.mixedMethods |= placing->mixedMethods;
    standing.wrong += isWrong(cell);
    standing.unfinished +=
        !cell.ok() && !isWrong(cell) && cell.status != Status::Unsupported;
    if (placing->speedup > 0) {
      logSum += std::log(*placing->speedup);
      ++standing.compared;
    }
  }
  if (standing.compared)
    standing.speedup = std::exp(logSum / standing.compared);
  return standing;
}

static std::vector<Standing> rankOverall(ArrayRef<Contest> contests) {
  MapVector<StringRef, std::vector<const Placing *>> byVariant;
  for (const Contest &contest : contests)
    for (const Placing &placing : contest.placings)
      byVariant[placing.summary->cell.variant].push_back(&placing);

  std::vector<Standing> standings;
  for (const auto &[variant, placings] : byVariant) {
    Standing &standing = standings.emplace_back(standingOf(variant, placings));
    if (!standing.wrong &&
        any_of(placings, [](const Placing *placing) { return placing->rank; }))
      standing.rank = 0; // Numbered once they are in order.
  }
  auto merit = [](const Standing &standing) {
    return std::tuple(!standing.rank, standing.promotedLess,
                      -standing.speedup.value_or(0),
                      StringRef(standing.variant));
  };
  sort(standings, [&](const Standing &a, const Standing &b) {
    return merit(a) < merit(b);
  });
  for (auto [index, standing] : enumerate(standings))
    if (standing.rank)
      standing.rank = index + 1;
  return standings;
}

Ranking slotbench::rankVariants(ArrayRef<CellSummary> cells) {
  Ranking ranking{chooseBaseline(cells), chooseMetric(cells)};
  auto sameWorkload = [](const CellSummary &a, const CellSummary &b) {
    return a.cell.workload == b.cell.workload;
  };
  for (ArrayRef<CellSummary> workload : splitRuns(cells, sameWorkload))
    addContests(workload, ranking);
  ranking.overall = rankOverall(ranking.contests);
  return ranking;
}
