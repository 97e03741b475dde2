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

std::vector<Crossover> slotbench::findCrossovers(const Ranking &ranking) {
  std::vector<Crossover> crossovers;
  // By workload, leader and follower.
  std::map<std::tuple<StringRef, StringRef, StringRef>, Lead> leads;
  for (const Contest &contest : ranking.contests) {
    auto ranked = make_filter_range(contest.placings, [](const Placing &each) {
      return each.rank.has_value();
    });
    for (const Placing &winner : ranked)
      for (const Placing &loser : ranked) {
        const Spread &cheap = *winner.summary->values[ranking.metric];
        const Spread &dear = *loser.summary->values[ranking.metric];
        if (cheap.high >= dear.low || cheap.median <= 0)
          continue;
        StringRef ahead = winner.summary->cell.variant;
        StringRef behind = loser.summary->cell.variant;
        Lead now{contest.slots, std::log(dear.median / cheap.median)};
        leads[{contest.workload, ahead, behind}] = now;
        auto lost = leads.extract({contest.workload, behind, ahead});
        if (!lost)
          continue;
        auto [size, logRatio] = lost.mapped();
        double share = logRatio / (logRatio + now.logRatio);
        crossovers.push_back(
            {&winner, &loser, size, now.size,
             double(size) * std::pow(double(now.size) / double(size), share)});
      }
  }
  return crossovers;
}
