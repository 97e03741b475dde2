// The charts of one run: curves over sizes, and rows of dots.

#include "bench/output/Charts.h"
#include "bench/analysis/Curves.h"
#include "bench/output/RankedTable.h"
#include "bench/output/ReportWords.h"
#include "bench/support/Format.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kRowsInChart = 30;

static std::vector<ArrayRef<Contest>> plottedWorkloads(const Ranking &ranking) {
  std::vector<ArrayRef<Contest>> workloads = splitByWorkload(ranking);
  workloads.resize(std::min(workloads.size(), kMaxPlottedWorkloads));
  return workloads;
}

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

/// Why a log axis has no place for a cell; empty if it has one.
static StringRef whyNotPlotted(const CellSummary &cell, Metric metric) {
  if (!cell.ok())
    return nameOf(cell.status);
  if (!cell.values[metric])
    return "not measured";
  return cell.median(metric) > 0 ? "" : "zero";
}

static Json valueOf(const Placing &placing, const Spread &spread) {
  return {{"median", spread.median},
          {"low", spread.low > 0 ? spread.low : spread.median},
          {"high", spread.high},
          {"promoted_less", placing.promotedLess}};
}

static const char *unitOf(Metric metric) {
  static constexpr const char *kNames[] = {"nanoseconds", "bytes", "count"};
  return kNames[static_cast<size_t>(infoOf(metric).unit)];
}

static bool anyCell(ArrayRef<Contest> contests,
                    function_ref<bool(const CellSummary &)> test) {
  return any_of(contests, [&](const Contest &contest) {
    return any_of(contest.placings,
                  [&](const Placing &each) { return test(*each.summary); });
  });
}

/// Says so if a plot sets a tool's figures beside our worker's.
static std::string subtitleOf(ArrayRef<Contest> contests, std::string usual) {
  auto uses = [&](Method method) {
    return anyCell(contests, [&](const CellSummary &cell) {
      return cell.ok() && cell.sample->method == method;
    });
  };
  if (uses(Method::Tool) && uses(Method::InProcess))
    return "Measured in different ways: a tool's own report, and our worker";
  return usual;
}

static std::string spreadWords(Metric metric) {
  return infoOf(metric).kind == MetricKind::Noisy ? "Median and quartiles"
                                                  : "Exact counts";
}

//===----------------------------------------------------------------------===//
// Curves
//===----------------------------------------------------------------------===//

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
      json["points"].emplace_back(
          valueOf(*placings.at(&cell), *cell.values[metric]))["size"] = size;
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

//===----------------------------------------------------------------------===//
// Dots
//===----------------------------------------------------------------------===//

/// `dotOf` gives a plotted cell's place on the axis, if it has one.
static Json
rowOf(const Contest &contest, Metric metric, std::string caption,
      function_ref<std::optional<Spread>(const Placing &, Metric)> dotOf) {
  Json row = {{"label", labelOf(contest)},
              {"caption", std::move(caption)},
              {"dots", Json::array()},
              {"remarks", Json::array()}};
  for (const Placing &placing : contest.placings) {
    const std::string &variant = placing.summary->cell.variant;
    if (StringRef why = whyNotPlotted(*placing.summary, metric); !why.empty())
      row["remarks"].push_back({{"variant", variant}, {"text", why.str()}});
    else if (std::optional<Spread> dot = dotOf(placing, metric))
      row["dots"].emplace_back(valueOf(placing, *dot))["variant"] = variant;
  }
  return row;
}

static void addDotCharts(Json &charts, Json chart, ArrayRef<Json> rows) {
  chart["kind"] = "dots";
  for (size_t start = 0; start < rows.size(); start += kRowsInChart) {
    chart["rows"] = rows.slice(start).take_front(kRowsInChart).vec();
    charts.push_back(chart);
  }
}

static Json costRow(const Contest &contest, Metric metric) {
  // The least cost among the variants that did all of the work.
  const CellSummary *best = nullptr;
  for (const Placing &placing : contest.placings)
    if (placing.rank && !placing.promotedLess &&
        placing.summary->values[metric] &&
        (!best || placing.summary->median(metric) < best->median(metric)))
      best = placing.summary;
  return rowOf(contest, metric,
               best ? best->cell.variant + " " +
                          formatValue(metric, *best->median(metric))
                    : "",
               [](const Placing &placing, Metric metric) {
                 return placing.summary->values[metric];
               });
}

/// The baseline's median over the cell's median and quartiles.
static std::optional<Spread> speedupOf(const Placing &placing, Metric metric) {
  if (!(placing.speedup > 0))
    return std::nullopt;
  const Spread &cost = *placing.summary->values[metric];
  double base = *placing.speedup * cost.median;
  return Spread{*placing.speedup, base / cost.high,
                base / (cost.low > 0 ? cost.low : cost.median)};
}

/// At the largest size that has speed-ups, which the baseline must finish.
static Json speedupRow(ArrayRef<Contest> contests, const Ranking &ranking) {
  auto found = find_if(reverse(contests), [](const Contest &contest) {
    return any_of(contest.placings,
                  [](const Placing &each) { return each.speedup.has_value(); });
  });
  const Contest &contest = found == contests.rend() ? contests.front() : *found;
  const Placing &best = contest.placings.front();
  std::string caption = "no ratio";
  if (best.rank && best.speedup)
    caption = best.summary->cell.variant + " " +
              showSpeedup(best.speedup, best.mixedMethods);
  Json row = rowOf(contest, ranking.metric, caption, speedupOf);
  if (any_of(contest.placings, [&](const Placing &each) {
        return each.promotedLess &&
               each.summary->cell.variant == ranking.baseline;
      }))
    row["remarks"].push_back({{"variant", ranking.baseline},
                              {"text", "the baseline promoted less"}});
  return row;
}

Json slotbench::speedupCharts(const Ranking &ranking) {
  Json charts = Json::array();
  if (ranking.overall.size() < 2)
    return charts;
  std::vector<Json> rows;
  for (ArrayRef<Contest> contests : plottedWorkloads(ranking))
    rows.push_back(speedupRow(contests, ranking));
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
