// Ranks within each contest, then standings over all of them.

#include "bench/analysis/Ranking.h"
#include "bench/analysis/Statistics.h"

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

const Placing *Contest::placingOf(StringRef variant) const {
  auto found = find_if(placings, [&](const Placing &placing) {
    return placing.summary->cell.variant == variant;
  });
  return found == placings.end() ? nullptr : &*found;
}

std::vector<ArrayRef<Contest>> Ranking::byWorkload() const {
  return splitRuns(ArrayRef(contests), [](const Contest &a, const Contest &b) {
    return a.workload == b.workload;
  });
}

bool Ranking::mixesMethods() const {
  return any_of(overall, [](const Standing &standing) {
    return standing.speedup && standing.speedup->mixedMethods;
  });
}

std::optional<Speedup> slotbench::speedupOver(const Placing &reference,
                                              const Placing &placing,
                                              Metric metric) {
  const CellSummary &base = *reference.summary, &cell = *placing.summary;
  double baseCost = base.median(metric).value_or(0);
  double cost = cell.median(metric).value_or(0);
  if (baseCost == 0 || cost == 0)
    return std::nullopt;
  return Speedup{baseCost / cost, cell.sample->method != base.sample->method,
                 reference.promotedLess || placing.promotedLess};
}

const Contest &slotbench::fullestOf(ArrayRef<Contest> contests) {
  auto finished = [](const Contest &contest) {
    return count_if(contest.placings,
                    [](const Placing &each) { return each.summary->ok(); });
  };
  return *std::ranges::max_element(contests.rbegin(), contests.rend(), {},
                                   finished);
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

  void judge(Contest &contest) {
    std::vector<Placing> &placings = contest.placings;
    bool isWalkover = markLaggards(placings);
    if (const Placing *baseline = contest.placingOf(ranking.baseline))
      for (Placing &placing : placings)
        placing.speedup = speedupOver(*baseline, placing, ranking.metric);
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

  bool markLaggards(std::vector<Placing> &placings);

  const Ranking &ranking;
  /// The variants that were wrong at some size.
  std::set<StringRef> wrong;
  /// The variants that promoted less at the last size that they finished.
  std::set<StringRef> laggards;
};

} // namespace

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
  for (auto &[slots, placings] : bySize)
    judge.judge(ranking.contests.emplace_back(workload.front().cell.workload,
                                              slots, std::move(placings)));
}

static Speedup geometricMean(ArrayRef<Speedup> speedups) {
  Speedup whole;
  std::vector<double> logs;
  for (const Speedup &speedup : speedups) {
    logs.push_back(std::log(speedup.ratio));
    whole.mixedMethods |= speedup.mixedMethods;
    whole.unequalWork |= speedup.unequalWork;
  }
  whole.ratio = std::exp(mean(logs));
  return whole;
}

static Standing standingOf(StringRef variant,
                           ArrayRef<const Placing *> placings) {
  Standing standing{variant.str()};
  std::vector<Speedup> speedups;
  for (const Placing *placing : placings) {
    const CellSummary &cell = *placing->summary;
    standing.promotedLess += placing->promotedLess;
    standing.wrong += isWrong(cell);
    standing.unfinished +=
        !cell.ok() && !isWrong(cell) && cell.status != Status::Unsupported;
    if (placing->speedup)
      speedups.push_back(*placing->speedup);
  }
  auto isUnequal = std::mem_fn(&Speedup::unequalWork);
  if (!all_of(speedups, isUnequal))
    erase_if(speedups, isUnequal);
  standing.compared = speedups.size();
  if (!speedups.empty())
    standing.speedup = geometricMean(speedups);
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
  // A mean lacks the cells that its variant did not finish, which flatters it.
  auto merit = [](const Standing &standing) {
    return std::tuple(!standing.rank, standing.promotedLess,
                      standing.unfinished,
                      standing.speedup ? -standing.speedup->ratio : 0,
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

Ranking slotbench::rankVariants(ArrayRef<CellSummary> cells, bool timed) {
  Ranking ranking{chooseBaseline(cells), chooseMetric(cells, timed)};
  auto sameWorkload = [](const CellSummary &a, const CellSummary &b) {
    return a.cell.workload == b.cell.workload;
  };
  for (ArrayRef<CellSummary> workload : splitRuns(cells, sameWorkload))
    addContests(workload, ranking);
  ranking.overall = rankOverall(ranking.contests);
  return ranking;
}
