// The charts of a history: which series to show, and their points.

#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Median.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxTrendCharts = 24;
/// A series with no shift starts from the median of this many points.
static constexpr size_t kFirstLevel = 10;

/// The series of one workload, size and metric.
using Panel = std::vector<const Series *>;

static bool hasLastingRise(const Panel &panel) {
  return any_of(panel, [](const Series *series) {
    return any_of(series->shifts, [](const Shift &shift) {
      return shift.isRise() && !shift.undone;
    });
  });
}

static double firstLevelOf(const Series &series) {
  return series.shifts.empty()
             ? median(ArrayRef(series.values).take_front(kFirstLevel))
             : series.shifts.front().before;
}

static Json trendOf(const Series &series) {
  Json trend = {{"variant", series.cell.variant},
                {"runs", series.runs},
                {"steps", Json::array()}};
  double level = firstLevelOf(series);
  for (double value : series.values)
    trend["changes"].push_back(value / level - 1);
  for (const Shift &shift : series.shifts)
    if (shift.kind == Shift::Kind::Step)
      trend["steps"].push_back(shift.first);
  return trend;
}

/// Of each workload, the times and instructions at its largest size; and for
/// each variant and metric that moved, the largest size at which it did.
static std::vector<Panel> choosePanels(const History &history) {
  MapVector<std::pair<StringRef, Metric>,
            std::map<uint64_t, Panel, std::greater<>>>
      bySize;
  for (const Series &series : history.series)
    if (series.kind == Series::Kind::Value && series.values.size() > 1 &&
        firstLevelOf(series) > 0)
      bySize[{series.cell.workload, series.metric}][series.cell.slots]
          .push_back(&series);

  std::vector<Panel> moved, steady;
  for (const auto &[key, panels] : bySize) {
    StringSet<> shown;
    for (const Panel &panel : make_second_range(panels)) {
      size_t shownBefore = shown.size();
      for (const Series *series : panel)
        if (!series->shifts.empty())
          shown.insert(series->cell.variant);
      if (shown.size() > shownBefore)
        moved.push_back(panel);
    }
    if (shown.empty() &&
        is_contained(plottedMetrics(/*inBytes=*/false), key.second))
      steady.push_back(panels.begin()->second);
  }
  std::stable_partition(moved.begin(), moved.end(), hasLastingRise);
  append_range(moved, steady);
  moved.resize(std::min(moved.size(), kMaxTrendCharts));
  return moved;
}

Json slotbench::trendCharts(const History &history) {
  Json commits;
  for (const HistoryRun &run : history.runs)
    commits.push_back(run.shortCommit());
  Json charts = Json::array();
  for (const Panel &panel : choosePanels(history)) {
    const CellKey &cell = panel.front()->cell;
    Metric metric = panel.front()->metric;
    Json &chart = charts.emplace_back(
        Json{{"kind", "trends"},
             {"name", formatv("trend {0} {1} {2}", infoOf(metric).name,
                              cell.workload, cell.slots)},
             {"title", formatv("{0} at {1:N}: {2}", cell.workload, cell.slots,
                               nounOf(metric))},
             {"subtitle", "Change from each series' first level, by commit"},
             {"commits", commits}});
    for (const Series *series : panel)
      chart["trends"].push_back(trendOf(*series));
  }
  return charts;
}
