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

namespace {

/// Ranks the contests of one workload, from the smallest size up.
class WorkloadJudge {
public:
  WorkloadJudge(ArrayRef<CellSummary> workload, const Ranking &ranking)
      : ranking(ranking) {
    for (const CellSummary &cell : workload)
      if (isWrong(cell))
        wrong.insert(cell.cell.variant);
  }

  void judge(std::vector<Placing> &placings) {
    setSpeedups(placings);
    bool isWalkover = markLaggards(placings);
    sort(placings, [&](const Placing &a, const Placing &b) {
      return merit(a) < merit(b);
    });
    for (auto [index, placing] : enumerate(placings))
      if (competes(*placing.summary) && !isWalkover)
        placing.rank = index + 1;
  }

private:
  bool competes(const CellSummary &cell) const {
    return cell.median(ranking.metric) && cell.cell.variant != kFloorVariant &&
           !wrong.contains(cell.cell.variant);
  }

  std::tuple<bool, std::optional<double>, double, const CellSummary *>
  merit(const Placing &placing) const {
    const CellSummary &cell = *placing.summary;
    return {!competes(cell),
            placing.promotedLess ? cell.median(Metric::SlotsLeft) : 0,
            cell.median(ranking.metric).value_or(kLast), &cell};
  }

  void setSpeedups(std::vector<Placing> &placings) const;
  bool markLaggards(std::vector<Placing> &placings);

  const Ranking &ranking;
  /// The variants that were wrong at some size.
  std::set<StringRef> wrong;
  /// The variants that promoted less at the last size that they finished.
  std::set<StringRef> laggards;
};

} // namespace

void WorkloadJudge::setSpeedups(std::vector<Placing> &placings) const {
  auto found = find_if(placings, [&](const Placing &placing) {
    return placing.summary->cell.variant == ranking.baseline;
  });
  if (found == placings.end())
    return;
  const CellSummary &baseline = *found->summary;
  for (Placing &placing : placings) {
    const CellSummary &cell = *placing.summary;
    if (!baseline.median(ranking.metric) || !(cell.median(ranking.metric) > 0))
      continue;
    placing.speedup =
        *baseline.median(ranking.metric) / *cell.median(ranking.metric);
    placing.mixedMethods = cell.sample->method != baseline.sample->method;
  }
}

/// Returns whether only laggards finished. They then keep their mark, and none
/// wins because those that do the work ran out of time.
bool WorkloadJudge::markLaggards(std::vector<Placing> &placings) {
  double fewestLeft = kLast;
  bool isWalkover = true;
  for (const Placing &placing : placings)
    if (const CellSummary &cell = *placing.summary; competes(cell)) {
      double left = cell.median(Metric::SlotsLeft).value_or(kLast);
      fewestLeft = std::min(fewestLeft, left);
      isWalkover &= left > 0 && laggards.contains(cell.cell.variant);
    }
  for (Placing &placing : placings) {
    const CellSummary &cell = *placing.summary;
    if (!cell.ok() || cell.cell.variant == kFloorVariant)
      continue;
    placing.promotedLess = (isWalkover && competes(cell)) ||
                           cell.median(Metric::SlotsLeft) > fewestLeft;
    if (placing.promotedLess)
      laggards.insert(cell.cell.variant);
    else
      laggards.erase(cell.cell.variant);
  }
  return isWalkover;
}

static void addContests(ArrayRef<CellSummary> workload, Ranking &ranking) {
  std::map<uint64_t, std::vector<Placing>> bySize;
  for (const CellSummary &cell : workload)
    bySize[cell.cell.slots].push_back({&cell});
  WorkloadJudge judge(workload, ranking);
  for (auto &[slots, placings] : bySize) {
    judge.judge(placings);
    ranking.contests.push_back(
        {workload.front().cell.workload, slots, std::move(placings)});
  }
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
