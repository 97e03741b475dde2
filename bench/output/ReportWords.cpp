// Names for metrics, sizes and contests.

#include "bench/output/ReportWords.h"
#include "bench/support/Format.h"
#include "generators/Generators.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

std::string slotbench::nounOf(Metric metric) {
  if (metric == Metric::PeakBytes)
    return "peak heap";
  if (metric == Metric::PeakRss)
    return "peak RSS";
  return join(split(infoOf(metric).name, '_'), " ");
}

std::string slotbench::sizeUnitOf(const Contest &contest) {
  for (const Family &family : getFamilies())
    if (family.name == contest.placings.front().summary->sample->recipe.family)
      return family.sizeUnit.str();
  return "slots";
}

std::string slotbench::labelOf(const Contest &contest) {
  if (contest.slots == 0)
    return contest.workload;
  return contest.workload + ", " + formatCount(double(contest.slots)) + " " +
         sizeUnitOf(contest);
}

std::vector<ArrayRef<Contest>>
slotbench::splitByWorkload(const Ranking &ranking) {
  return splitRuns(ArrayRef(ranking.contests),
                   [](const Contest &a, const Contest &b) {
                     return a.workload == b.workload;
                   });
}
