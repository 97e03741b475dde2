// Finds the sizes at which the cheaper of two measured passes or tools changes.

#include "bench/analysis/Crossovers.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

/// The latest size at which one variant was clearly cheaper than another, and
/// the logarithm of the ratio of their costs there.
struct Advantage {
  uint64_t size = 0;
  double logRatio = 0;
};

} // namespace

static void addCrossovers(const RankedWorkload &workload, Metric metric,
                          std::vector<Crossover> &crossovers) {
  // The key is the cheaper variant, then the costlier one.
  std::map<std::pair<StringRef, StringRef>, Advantage> advantages;
  for (const RankedInput &input : workload.inputs) {
    auto ranked =
        make_filter_range(input.cells, std::mem_fn(&RankedCell::didJob));
    for (const RankedCell &winner : ranked)
      for (const RankedCell &loser : ranked) {
        Quartiles cheap = winner.summary->values[metric].value_or(Quartiles());
        Quartiles costly = loser.summary->values[metric].value_or(Quartiles());
        if (cheap.high >= costly.low || cheap.median <= 0)
          continue;
        Advantage now{input.size(), std::log(costly.median / cheap.median)};
        advantages[{winner.variant(), loser.variant()}] = now;
        auto lost = advantages.extract({loser.variant(), winner.variant()});
        if (!lost)
          continue;
        auto [size, logRatio] = lost.mapped();
        double share = logRatio / (logRatio + now.logRatio);
        crossovers.push_back(
            {&winner, &loser, size, now.size,
             double(size) * std::pow(double(now.size) / double(size), share)});
      }
  }
}

std::vector<Crossover> slotbench::findCrossovers(const Ranking &ranking) {
  std::vector<Crossover> crossovers;
  for (const RankedWorkload &workload : ranking.workloads)
    addCrossovers(workload, ranking.metric, crossovers);
  return crossovers;
}
