// The charts of a history: which series to show, and their points.

#include "bench/analysis/Statistics.h"
#include "bench/output/Charts.h"
#include "bench/output/ReportWords.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxTrendCharts = 24;
/// A series with no shift starts from the median of this many points.
static constexpr size_t kFirstLevel = 10;

namespace {

/// The series of one workload, size and metric.
struct Panel {
  std::vector<const Series *> series;
  bool stands = false; ///< Has a rise that was not undone.
  bool moved = false;
};

} // namespace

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

static std::vector<Panel> choosePanels(const History &history) {
  using Key = std::tuple<StringRef, uint64_t, Metric>;
  MapVector<Key, Panel> panels;
  // Of each workload, the largest size that has more than one run.
  StringMap<uint64_t> largest;
  for (const Series &series : history.series) {
    if (series.kind != Series::Kind::Value || series.values.size() < 2 ||
        firstLevelOf(series) == 0)
      continue;
    Panel &panel =
        panels[{series.cell.workload, series.cell.slots, series.metric}];
    panel.series.push_back(&series);
    panel.moved |= !series.shifts.empty();
    panel.stands |= any_of(series.shifts, [](const Shift &shift) {
      return shift.isRise() && !shift.undone;
    });
    uint64_t &size = largest[series.cell.workload];
    size = std::max(size, series.cell.slots);
  }

  std::vector<Panel> chosen;
  for (auto &[key, panel] : panels) {
    auto [workload, size, metric] = key;
    if (panel.moved ||
        (size == largest[workload] &&
         (metric == Metric::Time || metric == Metric::Instructions)))
      chosen.push_back(std::move(panel));
  }
  std::ranges::stable_sort(chosen, {}, [&](const Panel &panel) {
    const CellKey &cell = panel.series.front()->cell;
    return std::tuple(!panel.stands, !panel.moved,
                      cell.slots != largest[cell.workload]);
  });
  chosen.resize(std::min(chosen.size(), kMaxTrendCharts));
  return chosen;
}

Json slotbench::trendCharts(const History &history) {
  Json commits;
  for (const HistoryRun &run : history.runs)
    commits.push_back(run.shortCommit());
  Json charts = Json::array();
  for (const Panel &panel : choosePanels(history)) {
    const CellKey &cell = panel.series.front()->cell;
    Metric metric = panel.series.front()->metric;
    Json &chart = charts.emplace_back(
        Json{{"kind", "trends"},
             {"name", formatv("trend {0} {1} {2}", infoOf(metric).name,
                              cell.workload, cell.slots)},
             {"title", formatv("{0} at {1:N}: {2}", cell.workload, cell.slots,
                               nounOf(metric))},
             {"subtitle", "Change from each series' first level, by commit"},
             {"commits", commits}});
    for (const Series *series : panel.series)
      chart["trends"].push_back(trendOf(*series));
  }
  return charts;
}
