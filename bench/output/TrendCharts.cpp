// Which series of a history to show together, and their points.

#include "bench/output/TrendCharts.h"
#include "bench/output/Charts.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Format.h"
#include "bench/support/Median.h"

#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxMovedCharts = 100;
static constexpr size_t kMaxSteadyCharts = 24;
static constexpr size_t kMaxSeriesOfCause = 30;
/// A series with no shift starts from the median of this many points.
static constexpr size_t kFirstLevel = 10;

namespace {

/// What the series in one chart share.
struct Panel {
  std::string workload;
  Aspect aspect;
  Metric metric;
  uint64_t size;

  std::string topic() const {
    return Finding{.aspect = aspect, .metric = metric}.topic();
  }
  std::string noun() const {
    return aspect == Aspect::Value ? nounOf(metric) : topic();
  }
  std::string name() const {
    return formatv("trend {0} {1} {2}", topic(), workload, size);
  }
  auto operator<=>(const Panel &) const = default;
};

using SeriesList = std::vector<const Series *>;

} // namespace

static Panel panelOf(const Finding &finding) {
  return {finding.cell.workload, finding.aspect, finding.metric,
          finding.cell.slots};
}

static Panel panelOf(const Series &series) {
  Aspect aspect = Aspect::Status;
  if (series.kind == Series::Kind::Value)
    aspect = Aspect::Value;
  else if (series.kind == Series::Kind::Exponent)
    aspect = Aspect::Exponent;
  return {series.cell.workload, aspect, series.metric, series.cell.slots};
}

std::string slotbench::trendChartNameOf(const Finding &finding) {
  return panelOf(finding).name();
}

static double firstLevelOf(const Series &series) {
  return series.shifts.empty()
             ? median(ArrayRef(series.values).take_front(kFirstLevel))
             : series.shifts.front().before;
}

static bool hasMoved(const Series *series) { return !series->shifts.empty(); }

/// Whether the changes of `series` can be shown in percent.
static bool isRelative(const Series *series) {
  return series->kind == Series::Kind::Value && firstLevelOf(*series) > 0;
}

static Json trendOf(const Series &series, bool relative) {
  Json trend = {{"variant", series.cell.variant},
                {"runs", series.runs},
                {"steps", Json::array()}};
  double level = firstLevelOf(series);
  for (double value : series.values)
    trend["changes"].push_back(relative ? value / level - 1 : value - level);
  for (const Shift &shift : series.shifts)
    trend["steps"].push_back(shift.first);
  return trend;
}

static Json chartOf(const History &history, ArrayRef<const Series *> list,
                    std::string name, std::string title) {
  bool relative = all_of(list, isRelative);
  bool isStatus = panelOf(*list.front()).aspect == Aspect::Status;
  Json chart = {{"kind", "trends"},
                {"name", std::move(name)},
                {"title", std::move(title)},
                {"subtitle",
                 isStatus ? "A step up where the cell begins to fail, by commit"
                          : "Change from each series' first level, by commit"},
                {"relative", relative}};
  for (const HistoryRun &run : history.runs)
    chart["commits"].push_back(run.shortCommit());
  for (const Series *series : list)
    chart["trends"].push_back(trendOf(*series, relative));
  return chart;
}

static Json panelChart(const History &history, const Panel &panel,
                       SeriesList list) {
  // A series that stays at zero would force differences on the others.
  erase_if(list, [](const Series *series) {
    return !hasMoved(series) && !isRelative(series);
  });
  std::string size = panel.size ? formatv(" at {0:N}", panel.size).str() : "";
  return chartOf(history, list, panel.name(),
                 panel.workload + size + ": " + panel.noun());
}

static std::map<Panel, SeriesList> panelsOf(const History &history) {
  std::map<Panel, SeriesList> panels;
  for (const Series &series : history.series)
    if (series.values.size() > 1)
      panels[panelOf(series)].push_back(&series);
  return panels;
}

static bool hasLastingRise(const Series *series) {
  return any_of(series->shifts, [](const Shift &shift) {
    return shift.isRise() && !shift.undone;
  });
}

Json slotbench::movedTrendCharts(const History &history) {
  std::map<Panel, SeriesList> panels = panelsOf(history);
  Json charts = Json::array();
  for (bool rose : {true, false})
    for (const auto &[panel, list] : panels)
      if (any_of(list, hasMoved) && any_of(list, hasLastingRise) == rose &&
          charts.size() < kMaxMovedCharts)
        charts.push_back(panelChart(history, panel, list));
  return charts;
}

Json slotbench::steadyTrendCharts(const History &history) {
  std::map<Panel, SeriesList> panels = panelsOf(history);
  std::vector<Metric> metrics = plottedMetrics(/*inBytes=*/false);
  // Panels are sorted by size, so the largest of each kind is kept.
  std::map<std::pair<StringRef, Metric>, const Panel *> largest;
  for (const Panel &panel : make_first_range(panels))
    if (panel.aspect == Aspect::Value && is_contained(metrics, panel.metric))
      largest[{panel.workload, panel.metric}] = &panel;
  Json charts = Json::array();
  for (const Panel *panel : make_second_range(largest))
    if (const SeriesList &list = panels[*panel];
        none_of(list, hasMoved) && any_of(list, isRelative) &&
        charts.size() < kMaxSteadyCharts)
      charts.push_back(panelChart(history, *panel, list));
  return charts;
}

Json slotbench::causeChart(const History &history,
                           ArrayRef<const Finding *> findings) {
  // One axis holds one kind of figure: that of the worst finding.
  const Finding &worst = *findings.front();
  std::set<std::pair<Panel, StringRef>> wanted;
  for (const Finding *finding : findings)
    if (finding->aspect == worst.aspect && finding->metric == worst.metric)
      wanted.emplace(panelOf(*finding), finding->cell.variant);
  SeriesList list;
  for (const Series &series : history.series)
    if (hasMoved(&series) && list.size() < kMaxSeriesOfCause &&
        wanted.contains({panelOf(series), series.cell.variant}))
      list.push_back(&series);
  if (list.empty())
    return nullptr;
  return chartOf(history, list, "",
                 (list.size() == 1 ? worst.subject
                                   : formatv("{0} series", list.size()).str()) +
                     ": " + panelOf(worst).noun());
}
