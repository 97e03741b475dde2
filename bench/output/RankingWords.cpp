// Names for metrics, sizes and contests, and the figures of a ranking.

#include "bench/output/RankingWords.h"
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

std::string slotbench::showMedian(const CellSummary &cell, Metric metric) {
  std::optional<double> median = cell.median(metric);
  return median ? formatValue(metric, *median) : "";
}

std::string slotbench::showRank(std::optional<unsigned> rank) {
  return rank ? std::to_string(*rank) : "-";
}

std::string slotbench::showSpeedup(const std::optional<Speedup> &speedup) {
  if (!speedup)
    return "";
  return std::string(speedup->unequalWork ? "*" : "") +
         (speedup->mixedMethods ? "~" : "") + formatRatio(speedup->ratio);
}

std::string slotbench::remarkOn(const Standing &standing) {
  std::vector<std::string> remarks;
  auto remark = [&](StringRef what, unsigned count) {
    if (count)
      remarks.push_back(what.str() + " " + formatPlural(count, "cell"));
  };
  remark("wrong in", standing.wrong);
  remark("promoted less in", standing.promotedLess);
  remark("did not finish", standing.unfinished);
  if (standing.variant == kFloorVariant)
    remarks.emplace_back("the floor: only copies the IR");
  return join(remarks, ", ");
}
