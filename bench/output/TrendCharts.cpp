// Builds the charts of a history. Each line is a series: one metric of one
// benchmark over the commits. A shift is a lasting change in a series.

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
/// A chart shows changes from a series' starting value. If the series has no
/// shift, that value is the median of this many points at its start.
static constexpr size_t kFirstLevel = 10;

namespace {

/// What the series in one chart share.
struct ChartKey {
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
  auto operator<=>(const ChartKey &) const = default;
};

using SeriesList = std::vector<const Series *>;

} // namespace

static ChartKey chartKeyOf(const Finding &finding) {
  return {finding.cell.workload, finding.aspect, finding.metric,
          finding.cell.slots};
}

static ChartKey chartKeyOf(const Series &series) {
  return {series.cell.workload, series.aspect(), series.metric,
          series.cell.slots};
}

std::string slotbench::trendChartNameOf(const Finding &finding) {
  return chartKeyOf(finding).name();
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

  Json chart = {
      {"kind", "trends"},
      {"name", std::move(name)},
      {"title", std::move(title)},
      {"subtitle", list.front()->isStatus()
                       ? "A step up where the cell begins to fail, by commit"
                       : "Change from each series' first level, by commit"},
      {"relative", relative}};
  for (const HistoryRun &run : history.runs)
    chart["commits"].push_back(run.shortCommit());
  for (const Series *series : list)
    chart["trends"].push_back(trendOf(*series, relative));
  return chart;
}

static Json trendChart(const History &history, const ChartKey &key,
                       SeriesList list) {
  // Drop series that stay at zero. They have no percentages, so the whole chart
  // would have to show absolute differences.
  erase_if(list, [](const Series *series) {
    return !hasMoved(series) && !isRelative(series);
  });
  std::string size = key.size ? formatv(" at {0:N}", key.size).str() : "";
  return chartOf(history, list, key.name(),
                 key.workload + size + ": " + key.noun());
}

static std::map<ChartKey, SeriesList> groupByChart(const History &history) {
  std::map<ChartKey, SeriesList> byChart;
  for (const Series &series : history.series)
    if (series.values.size() > 1)
      byChart[chartKeyOf(series)].push_back(&series);
  return byChart;
}

static bool hasLastingRise(const Series *series) {
  return any_of(series->shifts, [](const Shift &shift) {
    return shift.isRise() && !shift.undone;
  });
}

Json slotbench::movedTrendCharts(const History &history) {
  std::map<ChartKey, SeriesList> byChart = groupByChart(history);
  Json charts = Json::array();
  for (bool rose : {true, false})
    for (const auto &[key, list] : byChart)
      if (any_of(list, hasMoved) && any_of(list, hasLastingRise) == rose &&
          charts.size() < kMaxMovedCharts)
        charts.push_back(trendChart(history, key, list));
  return charts;
}

Json slotbench::steadyTrendCharts(const History &history) {
  std::map<ChartKey, SeriesList> byChart = groupByChart(history);
  std::vector<Metric> metrics = plottedMetrics(/*inBytes=*/false);
  // Keys are sorted by size, so the largest size of each workload is kept.
  std::map<std::pair<StringRef, Metric>, const ChartKey *> largest;
  for (const ChartKey &key : make_first_range(byChart))
    if (key.aspect == Aspect::Value && is_contained(metrics, key.metric))
      largest[{key.workload, key.metric}] = &key;
  Json charts = Json::array();
  for (const ChartKey *key : make_second_range(largest))
    if (const SeriesList &list = byChart[*key];
        none_of(list, hasMoved) && any_of(list, isRelative) &&
        charts.size() < kMaxSteadyCharts)
      charts.push_back(trendChart(history, *key, list));
  return charts;
}

Json slotbench::causeChart(const History &history,
                           ArrayRef<const Finding *> findings) {
  // A chart has one axis, so it shows only the metric of the worst change.
  const Finding &worst = *findings.front();
  std::set<std::pair<ChartKey, StringRef>> wanted;
  for (const Finding *finding : findings)
    if (finding->aspect == worst.aspect && finding->metric == worst.metric)
      wanted.emplace(chartKeyOf(*finding), finding->cell.variant);
  SeriesList list;
  for (const Series &series : history.series)
    if (hasMoved(&series) && list.size() < kMaxSeriesOfCause &&
        wanted.contains({chartKeyOf(series), series.cell.variant}))
      list.push_back(&series);
  if (list.empty())
    return nullptr;
  return chartOf(history, list, "",
                 (list.size() == 1 ? worst.subject
                                   : formatv("{0} series", list.size()).str()) +
                     ": " + chartKeyOf(worst).noun());
}
