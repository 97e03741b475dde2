// Builds the tables that rank the variants (the measured passes or tools).

#include "bench/output/RankingTables.h"
#include "bench/analysis/Crossovers.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxMessageBytes = 300;

static Table::Column variantColumn(std::string heading = "variant") {
  return {std::move(heading), Table::Left, Table::InCells};
}

Table slotbench::overallTable(const Ranking &ranking) {
  Table table({{"#", Table::Right},
               variantColumn(),
               {"speed-up", Table::Right},
               {"cells", Table::Right}});
  // With no baseline, the last two columns stay empty and are left out.
  std::string none = ranking.baseline.empty() ? "" : "-";
  for (const RankedVariant &variant : ranking.overall)
    table.add({showRank(variant.rank), variant.name,
               variant.speedup ? showSpeedup(variant.speedup) : none,
               variant.speedup ? formatCount(variant.compared) : none},
              remarkOn(variant, ranking));
  return table;
}

Table slotbench::winnerTable(const Ranking &ranking) {
  std::string noun = nounOf(ranking.metric);
  Table table({{"workload"},
               variantColumn("first"),
               {noun, Table::Right},
               variantColumn("second"),
               {noun, Table::Right}});
  for (const RankedWorkload &workload : ranking.workloads) {
    const RankedInput &input = workload.mainInput();
    std::vector<std::string> row = {inputLabelOf(input.anyCell())};
    for (const RankedCell &cell : ArrayRef(input.cells).take_front(2))
      if (cell.didJob())
        append_values(row, cell.variant(),
                      showMedian(*cell.summary, ranking.metric));
    table.add(std::move(row), whyNotRanked(input.cells.front()));
  }
  return table;
}

Table slotbench::growthTable(const Ranking &ranking) {
  // By variant, the workloads that have each kind of growth.
  StringMap<MapVector<StringRef, std::vector<std::string>>> growths;
  for (const RankedWorkload &workload : ranking.workloads)
    for (const Curve &curve : workload.curves)
      if (StringRef name =
              nameGrowth(curve.exponent[ranking.metric], ranking.metric);
          !name.empty())
        growths[curve.variant()][name].push_back(workload.name);

  Table table({variantColumn(), {"growth"}});
  for (const RankedVariant &variant : ranking.overall) {
    std::vector<std::string> phrases;
    for (const auto &[name, workloads] : growths[variant.name])
      phrases.push_back(name.str() + " on " + listNames(workloads));
    if (!phrases.empty())
      table.add({variant.name, join(phrases, "; ")});
  }
  return table;
}

Table slotbench::crossoverTable(const Ranking &ranking) {
  Table table({{"workload"},
               variantColumn("becomes faster"),
               variantColumn("than"),
               {"near size", Table::Right},
               {"between", Table::Right}});
  for (const Crossover &crossover : findCrossovers(ranking)) {
    const CellSummary &winner = *crossover.winner->summary;
    const CellSummary &loser = *crossover.loser->summary;
    table.add({winner.cell.workload, winner.cell.variant, loser.cell.variant,
               formatCount(std::round(crossover.size)),
               formatv("{0:N} and {1:N}", crossover.smaller, crossover.larger)},
              winner.sample->method == loser.sample->method
                  ? ""
                  : "measured in different ways");
  }
  return table;
}

Table slotbench::failureTable(const Ranking &ranking) {
  Table table({{"workload"}, variantColumn(), {"status"}});
  for (const RankedWorkload &workload : ranking.workloads)
    for (const RankedInput &input : workload.inputs)
      for (const RankedCell &cell : input.cells)
        if (!cell.summary->ok())
          table.add(
              {inputLabelOf(*cell.summary), cell.variant(), whyNotRanked(cell)},
              briefText(cell.summary->sample->message, kMaxMessageBytes));
  return table;
}

std::vector<Metric>
slotbench::outputMetrics(ArrayRef<RankedWorkload> workloads) {
  bool splits = false;
  for (const RankedWorkload &workload : workloads)
    for (const Curve &curve : workload.curves)
      splits |= traitsOf(curve.cells.front()).work == Work::Bytes;
  std::vector<Metric> metrics;
  for (const MetricInfo &info : kMetrics)
    if (info.kind == MetricKind::Quality &&
        (splits || info.metric != Metric::BytesLeft))
      metrics.push_back(info.metric);
  return metrics;
}

/// Returns a column heading for `metric` that lets the table fit 100 columns.
static std::string shortHeadingOf(Metric metric) {
  StringRef name = infoOf(metric).name;
  return StringSwitch<StringRef>(name)
      .Case("instructions", "instr")
      .Case("peak_bytes", "heap")
      .Case("allocations", "allocs")
      .Case("peak_rss", "RSS")
      .Case("slots_left", "left")
      .Case("block_args", "args")
      .Case("bytes_left", "bytes")
      .Default(name)
      .str();
}

static std::string showQuartiles(const std::optional<Quartiles> &quartiles) {
  if (!quartiles || quartiles->count < 2 || quartiles->median == 0)
    return "";
  return formatv("±{0:F0}%",
                 50 * (quartiles->high - quartiles->low) / quartiles->median);
}

Table slotbench::cellTable(const RankedWorkload &workload, Metric rankedBy) {
  // A variant's growth exponent goes in the row of its largest finished size.
  DenseMap<const CellSummary *, std::optional<Interval>> exponents;
  for (const Curve &curve : workload.curves)
    if (const CellSummary *largest = curve.largestFinished())
      exponents[largest] = curve.exponent[rankedBy];

  std::vector<Metric> metrics;
  for (const MetricInfo &info : kMetrics)
    if (info.isCost() && info.metric != Metric::Time)
      metrics.push_back(info.metric);
  append_range(metrics, outputMetrics(workload));
  std::vector<Table::Column> columns = {
      {sizeNounOf(workload.inputs.front().anyCell()), Table::Right},
      {"#", Table::Right},
      variantColumn(),
      {"time", Table::Right},
      {"±", Table::Right},
      {"speed-up", Table::Right},
      {"exp", Table::Right}};
  for (Metric metric : metrics)
    columns.push_back({shortHeadingOf(metric), Table::Right});
  Table table(std::move(columns));
  for (const RankedInput &input : workload.inputs)
    for (const RankedCell &cell : input.cells) {
      const CellSummary &summary = *cell.summary;
      bool showsSize = &cell == &input.cells.front() && input.size() > 0;
      std::vector<std::string> row = {
          showsSize ? formatCount(double(input.size())) : "",
          showRank(cell.rank),
          cell.variant(),
          showMedian(summary, Metric::Time),
          showQuartiles(summary.values[Metric::Time]),
          showSpeedup(cell.speedup),
          showExponent(exponents.lookup(&summary))};
      for (Metric metric : metrics)
        row.push_back(showMedian(summary, metric));
      table.add(std::move(row), remarkOn(cell));
    }
  return table;
}

/// Returns a table with a row for each workload and a column for each variant.
/// `textOf` gives each entry. Rows with only empty entries are left out.
static Table
matrixOf(const Ranking &ranking,
         function_ref<std::string(const RankedWorkload &)> labelOf,
         function_ref<std::string(const RankedWorkload &, StringRef)> textOf) {
  std::vector<Table::Column> columns = {{"workload"}};
  for (const RankedVariant &variant : ranking.overall)
    columns.push_back({variant.name, Table::Right, Table::InHeading});
  Table table(std::move(columns));
  for (const RankedWorkload &workload : ranking.workloads) {
    std::vector<std::string> row = {labelOf(workload)};
    for (const RankedVariant &variant : ranking.overall)
      row.push_back(textOf(workload, variant.name));
    if (!all_of(drop_begin(row), std::mem_fn(&std::string::empty)))
      table.add(std::move(row));
  }
  return table;
}

Table slotbench::exponentMatrix(const Ranking &ranking) {
  auto exponentOf = [&](const RankedWorkload &workload,
                        StringRef variant) -> std::string {
    auto curve = std::ranges::find(workload.curves, variant, &Curve::variant);
    if (curve == workload.curves.end())
      return "";
    const std::optional<Interval> &fit = curve->exponent[ranking.metric];
    if (!fit || fit->low == fit->high)
      return showExponent(fit);
    return formatv("{0} ± {1:F2}", showExponent(fit),
                   (fit->high - fit->low) / 2);
  };
  return matrixOf(ranking, std::mem_fn(&RankedWorkload::name), exponentOf);
}

Table slotbench::metricMatrix(const Ranking &ranking, Metric metric) {
  auto labelOf = [](const RankedWorkload &workload) {
    return inputLabelOf(workload.mainInput().anyCell());
  };
  auto figureOf = [&](const RankedWorkload &workload,
                      StringRef variant) -> std::string {
    const RankedCell *cell = workload.mainInput().cellOf(variant);
    if (!cell)
      return "";
    // The cost of a variant that promoted too little is put in parentheses.
    std::string figure = showMedian(*cell->summary, metric);
    if (figure.empty() || !cell->failedJob() || !infoOf(metric).isCost())
      return figure;
    return "(" + figure + ")";
  };
  return matrixOf(ranking, labelOf, figureOf);
}
