// The two processes of a pair run back to back, so that both meet the same
// machine. The side that goes first changes with each pair, so that going first
// favours neither.

#include "bench/ab/Alternate.h"
#include "bench/measure/Sampler.h"
#include "bench/support/Clock.h"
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

  Expected<PairedTrial::SamplePair> take(const PairedTrial::Site &site) {
    const Group &group = *groups.at(site.first);
    auto [entry, isNew] = cells.try_emplace(site);
    auto &[input, newGoesFirst] = entry->second;
    if (isNew) {
      uint64_t size = group.workload.isFile() ? 0 : site.second;
      if (Error error = prepareInput(group, size, plan).moveInto(input))
        return error;
      newGoesFirst = cells.size() % 2;
    }
    newGoesFirst = !newGoesFirst;
    std::array<Sample, 2> sides;
    for (bool isNewSide : {newGoesFirst, !newGoesFirst})
      sides[isNewSide] = takeSample({input, group.variants[isNewSide], plan,
                                     "time", kSecondsOfIterations});
    return PairedTrial::SamplePair{sides[0], sides[1]};
  }

private:
  struct Cell {
    Input input;
    bool newGoesFirst = false;
  };

  const Plan &plan;
  StringMap<const Group *> groups;
  std::map<PairedTrial::Site, Cell> cells;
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
    std::vector<PairedTrial::Site> sites =
        trial.nextRound(secondsSince(began) >= budgetSeconds);
    if (sites.empty() || (failFast && trial.hasConfirmedRegression()))
      return Error::success();
    PairedTrial::Round round;
    for (const PairedTrial::Site &site : sites) {
      progress.show(site.first + "/" + Twine(site.second));
      if (Error error = sampler.take(site).moveInto(round[site]))
        return error;
    }
    trial.add(round);
    progress.advance(secondsSince(start),
                     formatv("round {0}: {1} of {2} questions are open", number,
                             trial.openCount(), trial.questionCount()));
  }
}
