// The chart of speed-ups: a row of dots for each workload.

#include "bench/output/ChartParts.h"
#include "bench/output/RankingWords.h"

#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// The largest size at which the baseline did all of the work, if there is one.
static const Contest &chooseContest(ArrayRef<Contest> contests,
                                    StringRef baseline) {
  for (const Contest &contest : reverse(contests))
    if (const Placing *placing = contest.placingOf(baseline);
        placing && placing->speedup && !placing->promotedLess)
      return contest;
  return fullestOf(contests);
}

/// What stands at 1x. Where the baseline promoted less or has no figure, the
/// runner-up is a fairer rival. Null if no cell has a figure.
static const Placing *chooseReference(const Contest &contest,
                                      const Ranking &ranking) {
  auto plotted = [&](const Placing *placing) {
    return placing && whyNotPlotted(*placing->summary, ranking.metric).empty();
  };
  const Placing *baseline = contest.placingOf(ranking.baseline);
  if (plotted(baseline) && !baseline->promotedLess)
    return baseline;
  for (const Placing &rival : drop_begin(contest.placings))
    if (plotted(&rival) && rival.rank && !rival.promotedLess)
      return &rival;
  if (plotted(baseline))
    return baseline;
  for (const Placing &placing : contest.placings)
    if (plotted(&placing))
      return &placing;
  return nullptr;
}

static std::string captionOf(const Placing &best, const Placing &reference,
                             const Ranking &ranking) {
  if (!best.rank)
    return "";
  const std::string &winner = best.summary->cell.variant;
  const std::string &rival = reference.summary->cell.variant;
  std::string speedup =
      showSpeedup(speedupOver(reference, best, ranking.metric));
  if (rival == ranking.baseline)
    return winner + " " + speedup;
  if (rival == winner)
    return winner + " " + showMedian(*best.summary, ranking.metric);
  return winner + " " + speedup + " over " + rival;
}

/// Empty if the reference is the baseline, and did all of the work.
static std::string explainReference(const Placing &reference,
                                    const Contest &contest, StringRef name) {
  const Placing *baseline = contest.placingOf(name);
  if (baseline == &reference)
    return reference.promotedLess ? "the baseline promoted less" : "";
  return formatv("stands in for {0}, which {1}", name,
                 !baseline                ? "was not run"
                 : baseline->promotedLess ? "promoted less"
                                          : "has no figure");
}

static Json speedupRow(const Contest &contest, const Ranking &ranking) {
  const Placing *reference = chooseReference(contest, ranking);
  if (!reference)
    return dotRow(contest, ranking.metric, "", std::identity());
  double base = reference->summary->values[ranking.metric]->median;
  Json row =
      dotRow(contest, ranking.metric,
             captionOf(contest.placings.front(), *reference, ranking),
             [&](const Spread &cost) {
               return Spread{base / cost.median, base / cost.high,
                             base / (cost.low > 0 ? cost.low : cost.median)};
             });
  if (std::string why = explainReference(*reference, contest, ranking.baseline);
      !why.empty())
    row["remarks"].push_back(
        {{"variant", reference->summary->cell.variant}, {"text", why}});
  return row;
}

Json slotbench::speedupCharts(const Ranking &ranking) {
  Json charts = Json::array();
  if (ranking.overall.size() < 2)
    return charts;
  std::vector<Json> rows;
  for (ArrayRef<Contest> contests : plottedWorkloads(ranking))
    rows.push_back(
        speedupRow(chooseContest(contests, ranking.baseline), ranking));
  addDotCharts(
      charts,
      {{"name", "speedup"},
       {"title", "Speed-up over " + ranking.baseline},
       {"subtitle",
        subtitleOf(ranking.contests,
                   formatv("In {0}, at the largest size that {1} finished",
                           nounOf(ranking.metric), ranking.baseline))},
       {"unit", "ratio"}},
      rows);
  return charts;
}
