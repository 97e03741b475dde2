// Following the lead of each pair of variants from size to size.

#include "bench/analysis/Crossovers.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

/// The latest size at which one variant was clearly ahead of another.
struct Lead {
  uint64_t size = 0;
  double logRatio = 0;
};

} // namespace

static void addCrossovers(const RankedWorkload &workload, Metric metric,
                          std::vector<Crossover> &crossovers) {
  // By leader and follower.
  std::map<std::pair<StringRef, StringRef>, Lead> leads;
  for (const RankedInput &input : workload.inputs) {
    auto ranked =
        make_filter_range(input.cells, std::mem_fn(&RankedCell::didJob));
    for (const RankedCell &winner : ranked)
      for (const RankedCell &loser : ranked) {
        Spread cheap = winner.summary->values[metric].value_or(Spread());
        Spread dear = loser.summary->values[metric].value_or(Spread());
        if (cheap.high >= dear.low || cheap.median <= 0)
          continue;
        Lead now{input.size(), std::log(dear.median / cheap.median)};
        leads[{winner.variant(), loser.variant()}] = now;
        auto lost = leads.extract({loser.variant(), winner.variant()});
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
