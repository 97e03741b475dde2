// Orders the variants (the measured passes or tools) over a whole run.
//
// Variants need not have run on the same inputs, so their mean speed-ups alone
// cannot order them. Each pair is compared on the inputs that both ran on. The
// one that promoted enough to be ranked on more of them wins, or else the one
// that is faster in geometric mean. No variant ranks below one that it beats,
// and the mean speed-up decides the rest.

#include "bench/analysis/Ranking.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static void averageSpeedups(RankedVariant &variant) {
  if (variant.count(Participation::Wrong))
    return;
  Speedup whole;
  std::vector<double> logs;
  for (const RankedCell *cell : variant.cells)
    if (const std::optional<Speedup> &speedup = cell->speedup) {
      logs.push_back(std::log(speedup->ratio));
      whole.mixedMethods |= speedup->mixedMethods;
      if (!whole.fewestSamples || speedup->fewestSamples < whole.fewestSamples)
        whole.fewestSamples = speedup->fewestSamples;
    }
  if (logs.empty())
    return;
  whole.ratio = std::exp(mean(logs));
  variant.speedup = whole;
  variant.compared = logs.size();
}

static double speedupOf(const RankedVariant &variant) {
  return variant.speedup ? variant.speedup->ratio : 0;
}

static std::vector<RankedVariant>
gatherVariants(ArrayRef<RankedWorkload> workloads) {
  std::map<StringRef, RankedVariant> byName;
  for (const RankedWorkload &workload : workloads)
    for (const RankedInput &input : workload.inputs)
      for (const RankedCell &cell : input.cells)
        byName.try_emplace(cell.variant(), cell.variant())
            .first->second.cells.push_back(&cell);
  std::vector<RankedVariant> variants;
  for (RankedVariant &variant : make_second_range(byName))
    averageSpeedups(variants.emplace_back(std::move(variant)));
  std::ranges::stable_sort(variants, {}, [](const RankedVariant &variant) {
    return std::pair(-speedupOf(variant),
                     variant.count(Participation::Reference) > 0);
  });
  return variants;
}

static bool canRank(const RankedVariant &variant) {
  return variant.count(Participation::DidJob) > 0 &&
         variant.count(Participation::Wrong) == 0;
}

namespace {

/// Refers to each variant by its index in `variants`.
class OverallRanker {
public:
  OverallRanker(ArrayRef<RankedWorkload> workloads, Metric metric)
      : variants(gatherVariants(workloads)),
        beatenBy(variants.size(), BitVector(variants.size())),
        placed(variants.size()) {
    for (auto [index, variant] : enumerate(variants))
      if (canRank(variant))
        indices[variant.name] = index;
    for (const RankedWorkload &workload : workloads)
      for (const RankedInput &input : workload.inputs)
        compareOn(input, metric);
  }

  std::vector<RankedVariant> rank();

private:
  void compareOn(const RankedInput &input, Metric metric);
  bool beats(size_t a, size_t b, const HeadToHead &result) const;
  void findWhoBeatsWhom();
  void place(size_t variant);
  void explainInversions();

  std::vector<RankedVariant> variants;
  StringMap<size_t> indices; ///< By name; only those that can have a rank.
  DenseMap<std::pair<size_t, size_t>, HeadToHead> results;
  /// For each variant, the variants that beat it, directly or transitively.
  std::vector<BitVector> beatenBy;
  BitVector placed;
  std::vector<size_t> order;
};

} // namespace

void OverallRanker::compareOn(const RankedInput &input, Metric metric) {
  struct Entry {
    size_t variant;
    bool didJob;
    double cost;
  };
  std::vector<Entry> entries;
  for (const RankedCell &cell : input.cells)
    if (auto found = indices.find(cell.variant());
        found != indices.end() && (cell.didJob() || cell.failedJob()))
      entries.push_back({found->second, cell.didJob(),
                         cell.summary->median(metric).value_or(0)});
  for (const Entry &own : entries)
    for (const Entry &other : entries) {
      if (&own == &other)
        continue;
      HeadToHead &result = results[{own.variant, other.variant}];
      result.extraJobs += int(own.didJob) - int(other.didJob);
      if (own.didJob && other.didJob && own.cost > 0 && other.cost > 0) {
        ++result.compared;
        result.logRatios += std::log(other.cost) - std::log(own.cost);
      }
    }
}

bool OverallRanker::beats(size_t a, size_t b, const HeadToHead &result) const {
  // If the speed-up of `a` is unknown and no input was finished by both, `a`
  // may be any amount slower, so finishing more inputs does not make it win.
  if (result.compared == 0 && !variants[a].speedup && variants[b].speedup)
    return false;
  if (result.extraJobs != 0)
    return result.extraJobs > 0;
  if (result.logRatios != 0)
    return result.logRatios > 0;
  return result.compared > 0 && variants[a].count(Participation::DidJob) >
                                    variants[b].count(Participation::DidJob);
}

void OverallRanker::findWhoBeatsWhom() {
  for (const auto &[pair, result] : results)
    if (beats(pair.first, pair.second, result))
      beatenBy[pair.second].set(pair.first);
  // Warshall's transitive closure.
  for (size_t middle = 0; middle < variants.size(); ++middle)
    for (BitVector &winners : beatenBy)
      if (winners.test(middle))
        winners |= beatenBy[middle];
}

/// Gives ranks to all variants that beat `variant`, and then to `variant`.
/// Those that beat each other in a cycle share one rank.
void OverallRanker::place(size_t variant) {
  if (placed.test(variant))
    return;
  std::vector<size_t> tied = {variant};
  for (size_t winner : beatenBy[variant].set_bits())
    if (!beatenBy[winner].test(variant))
      place(winner);
    else if (winner != variant)
      tied.push_back(winner);
  unsigned rank = order.size() + 1;
  for (size_t each : tied) {
    variants[each].rank = rank;
    placed.set(each);
    order.push_back(each);
  }
}

void OverallRanker::explainInversions() {
  for (size_t lower : order) {
    RankedVariant &variant = variants[lower];
    for (size_t higher : order)
      if (variants[higher].rank < variant.rank && variants[higher].speedup &&
          speedupOf(variants[higher]) < speedupOf(variant) &&
          (!variant.outrankedBy || results.contains({higher, lower})))
        variant.outrankedBy = {variants[higher].name,
                               results.lookup({higher, lower})};
  }
}

std::vector<RankedVariant> OverallRanker::rank() {
  findWhoBeatsWhom();
  // A variant whose speed-up is unknown has a rank only if it beats one whose
  // speed-up is known. If no speed-up is known, that rule does not apply.
  bool hasSpeedups = !variants.empty() && variants.front().speedup;
  for (auto [index, variant] : enumerate(variants))
    if (canRank(variant) && (variant.speedup || !hasSpeedups))
      place(index);
  explainInversions();
  for (size_t index = 0; index < variants.size(); ++index)
    if (!placed.test(index))
      order.push_back(index);

  std::vector<RankedVariant> ranked;
  ranked.reserve(order.size());
  for (size_t index : order)
    ranked.push_back(std::move(variants[index]));
  return ranked;
}

std::vector<RankedVariant>
slotbench::rankOverall(ArrayRef<RankedWorkload> workloads, Metric metric) {
  return OverallRanker(workloads, metric).rank();
}
