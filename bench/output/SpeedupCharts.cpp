// The chart of speed-ups: a row of dots for each workload.

#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// Returns the speed-up, with the range that the cost's quartiles give it.
static Quartiles quartilesOf(const Speedup &speedup, const Quartiles &cost) {
  double base = speedup.ratio * cost.median;
  return {speedup.ratio, base / cost.high,
          cost.low > 0 ? base / cost.low : speedup.ratio};
}

static Json speedupRow(const RankedInput &input, const Ranking &ranking) {
  const RankedCell &best = input.cells.front();
  Json row = emptyDotRow(inputLabelOf(input.anyCell()),
                         best.speedup
                             ? best.variant() + " " + showSpeedup(best.speedup)
                             : "no speed-ups");
  if (!input.cellOf(ranking.baseline))
    addRemark(row, ranking.baseline, "not run");
  for (const RankedCell &cell : input.cells)
    if (cell.speedup)
      addDot(row, cell.variant(),
             plottedValue(quartilesOf(
                 *cell.speedup,
                 cell.summary->values[ranking.metric].value_or(Quartiles()))));
    else if (!cell.didJob() && cell.participation != Participation::Reference)
      addRemark(row, cell.variant(), whyNotRanked(cell));
  return row;
}

Json slotbench::speedupCharts(const Ranking &ranking) {
  Json charts = Json::array();
  if (ranking.baseline.empty())
    return charts;
  std::vector<Json> rows;
  for (const RankedWorkload &workload : plottedWorkloads(ranking))
    rows.push_back(speedupRow(workload.mainInput(), ranking));
  addDotCharts(charts,
               {{"name", "speedup"},
                {"title", "Speed-up over " + ranking.baseline},
                {"subtitle", subtitleOf(ranking.workloads,
                                        "In " + nounOf(ranking.metric) +
                                            "; further right is faster")},
                {"unit", "ratio"}},
               rows);
  return charts;
}
