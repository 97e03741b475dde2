// The two processes of a pair run back to back, so that both meet the same
// machine. The side that goes first changes with each pair, so that going first
// favours neither.

#include "bench/ab/Alternate.h"
#include "bench/measure/Sampler.h"
#include "bench/support/Clock.h"
#include "bench/support/Format.h"
#include "bench/support/Progress.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace slotbench;

/// Processes differ more than the iterations of one do, so short ones are best.
static constexpr double kSecondsOfIterations = 0.015;

namespace {

class PairSampler {
public:
  explicit PairSampler(const Plan &plan) : plan(plan) {
    for (const Group &group : plan.groups)
      groups[group.workload.name] = &group;
  }

  Error addPair(const PairedTrial::Cell &cell, PairedTrial &trial) {
    const Group &group = *groups.at(cell.first);
    auto [entry, isNew] = cells.try_emplace(cell);
    auto &[input, newGoesFirst] = entry->second;
    if (isNew) {
      uint64_t size = group.workload.isFile() ? 0 : cell.second;
      if (Error error = prepareInput(group, size, plan).moveInto(input))
        return error;
      newGoesFirst = cells.size() % 2;
    }
    newGoesFirst = !newGoesFirst;
    std::array<Sample, 2> sides;
    for (bool isNewSide : {newGoesFirst, !newGoesFirst})
      sides[isNewSide] = takeSample({input, group.variants[isNewSide], plan,
                                     "time", kSecondsOfIterations});
    trial.add(std::move(sides[0]), std::move(sides[1]));
    return Error::success();
  }

private:
  struct Prepared {
    Input input;
    bool newGoesFirst = false;
  };

  const Plan &plan;
  StringMap<const Group *> groups;
  std::map<PairedTrial::Cell, Prepared> cells;
};

} // namespace

Error slotbench::alternate(const Plan &plan, PairedTrial &trial,
                           double budgetSeconds, bool failFast) {
  PairSampler sampler(plan);
  Progress progress(budgetSeconds);
  Clock::time_point began = Clock::now();
  // The trial was made from the first round.
  for (unsigned number = 2;; ++number) {
    Clock::time_point start = Clock::now();
    std::vector<PairedTrial::Cell> round =
        trial.nextRound(secondsSince(began) >= budgetSeconds);
    if (round.empty() || (failFast && trial.hasConfirmedRegression()))
      return Error::success();
    for (const PairedTrial::Cell &cell : round) {
      progress.show(cell.first + "/" + Twine(cell.second));
      if (Error error = sampler.addPair(cell, trial))
        return error;
    }
    progress.advance(secondsSince(start),
                     formatv("round {0}: {1} undecided", number,
                             formatPlural(round.size(), "cell")));
  }
}
