// The charts of costs: curves over sizes, and dots for workloads of one size.

#include "bench/analysis/Curves.h"
#include "bench/output/ChartParts.h"
#include "bench/output/RankingWords.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

std::vector<Metric> slotbench::plottedMetrics(bool inBytes) {
  std::vector<Metric> metrics;
  // Every run counts allocations, and their plots would add little to the
  // heap's.
  for (const MetricInfo &info : kMetrics)
    if (info.isCost() && info.metric != Metric::Allocations &&
        (info.unit == Unit::Bytes) == inBytes)
      metrics.push_back(info.metric);
  return metrics;
}

static const char *unitOf(Metric metric) {
  static constexpr const char *kNames[] = {"nanoseconds", "bytes", "count"};
  return kNames[static_cast<size_t>(infoOf(metric).unit)];
}

static std::string spreadWords(Metric metric) {
  return infoOf(metric).kind == MetricKind::Noisy ? "Median and quartiles"
                                                  : "Exact counts";
}

using Placings = DenseMap<const CellSummary *, const Placing *>;

static Json curveOf(const Curve &curve, Metric metric,
                    const Placings &placings) {
  const std::optional<Interval> &exponent = curve.exponent[metric];
  Json json = {
      {"variant", curve.variant()},
      {"exponent", exponent ? formatv("{0:F2}", exponent->value).str() : ""},
      {"points", Json::array()},
      {"gaps", Json::array()}};
  for (const CellSummary &cell : curve.cells) {
    uint64_t size = std::max<uint64_t>(cell.cell.slots, 1);
    if (StringRef why = whyNotPlotted(cell, metric); !why.empty())
      json["gaps"].push_back({{"size", size}, {"status", why.str()}});
    else
      json["points"].emplace_back(plottedValue(
          *placings.at(&cell), *cell.values[metric]))["size"] = size;
  }
  return json;
}

static Json curveChart(ArrayRef<Contest> contests, ArrayRef<Curve> curves,
                       Metric metric) {
  Placings placings;
  for (const Contest &contest : contests)
    for (const Placing &placing : contest.placings)
      placings[placing.summary] = &placing;
  const std::string &workload = contests.front().workload;
  Json chart = {
      {"kind", "curves"},
      {"name", infoOf(metric).name.str() + " " + workload},
      {"title", workload + ": " + nounOf(metric)},
      {"subtitle",
       subtitleOf(contests, spreadWords(metric) +
                                "; the key has each curve's fitted exponent")},
      {"unit", unitOf(metric)},
      {"size_unit", sizeUnitOf(contests.front())}};
  for (const Curve &curve : curves)
    chart["curves"].push_back(curveOf(curve, metric, placings));
  return chart;
}

static Json costRow(const Contest &contest, Metric metric) {
  // The least cost among the variants that did all of the work.
  const CellSummary *best = nullptr;
  for (const Placing &placing : contest.placings)
    if (placing.rank && !placing.promotedLess &&
        placing.summary->values[metric] &&
        (!best || placing.summary->median(metric) < best->median(metric)))
      best = placing.summary;
  return dotRow(contest, metric,
                best ? best->cell.variant + " " + showMedian(*best, metric)
                     : "",
                std::identity());
}

Json slotbench::costCharts(ArrayRef<CellSummary> cells, const Ranking &ranking,
                           ArrayRef<Metric> metrics) {
  std::vector<Curve> allCurves = fitCurves(cells);
  std::vector<ArrayRef<Curve>> curves =
      splitRuns(ArrayRef(allCurves), [](const Curve &a, const Curve &b) {
        return a.workload() == b.workload();
      });
  Json charts = Json::array();
  for (Metric metric : metrics) {
    auto hasMetric = [&](const CellSummary &cell) {
      return cell.values[metric].has_value();
    };
    // Where every cell failed, the ranking's metric still shows that.
    if (metric != ranking.metric && none_of(cells, hasMetric))
      continue;
    std::vector<Contest> singles;
    std::vector<Json> rows;
    for (auto [contests, ofWorkload] : zip(plottedWorkloads(ranking), curves))
      if (contests.size() > 1)
        charts.push_back(curveChart(contests, ofWorkload, metric));
      else
        rows.push_back(costRow(singles.emplace_back(contests.front()), metric));
    addDotCharts(charts,
                 {{"name", infoOf(metric).name.str() + " programs"},
                  {"title", "Programs: " + nounOf(metric)},
                  {"subtitle", subtitleOf(singles, spreadWords(metric) +
                                                       "; less is better")},
                  {"unit", unitOf(metric)}},
                 rows);
  }
  return charts;
}
