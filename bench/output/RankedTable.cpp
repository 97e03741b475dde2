// A table for each workload, one for the whole run, and a key to their marks.

#include "bench/output/RankedTable.h"
#include "bench/analysis/Curves.h"
#include "bench/output/RankingWords.h"
#include "bench/output/Table.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSwitch.h"

#include <set>

using namespace llvm;
using namespace slotbench;

namespace {

class RankedTable {
public:
  RankedTable(raw_ostream &out, const Results &results)
      : out(out), cells(summarize(results)),
        ranking(rankVariants(cells, results.context.timed)) {
    for (const Curve &curve : fitCurves(cells))
      for (const CellSummary &cell : reverse(curve.cells))
        if (cell.ok()) {
          exponents[&cell] = curve.exponent[ranking.metric];
          break;
        }
  }

  void print() {
    for (ArrayRef<Contest> contests : ranking.byWorkload())
      printWorkload(contests);
    if (ranking.contests.size() > 1 && ranking.overall.size() > 1)
      printOverall();
    printKey();
  }

private:
  void printWorkload(ArrayRef<Contest> contests);
  void printOverall();
  void printKey();
  void addRow(Table &table, std::string size, const Placing &placing);

  raw_ostream &out;
  std::vector<CellSummary> cells;
  Ranking ranking;
  /// Each curve's exponent stands beside its largest finished cell.
  DenseMap<const CellSummary *, std::optional<Interval>> exponents;
};

} // namespace

/// The metrics that have a plain column each, after those about time.
static auto otherFigures() {
  return make_filter_range(kMetrics, [](const MetricInfo &info) {
    return info.isJudged() && info.metric != Metric::Time;
  });
}

/// Short, so that the table fits 100 columns.
static std::string headingOf(const MetricInfo &info) {
  return StringSwitch<StringRef>(info.name)
      .Case("instructions", "instr")
      .Case("peak_bytes", "heap")
      .Case("allocations", "allocs")
      .Case("peak_rss", "RSS")
      .Case("slots_left", "left")
      .Case("block_args", "args")
      .Default(info.name)
      .str();
}

static std::string showSpread(const std::optional<Spread> &spread) {
  if (!spread || spread->count < 2 || spread->median == 0)
    return "";
  return formatv("±{0:F0}%",
                 50 * (spread->high - spread->low) / spread->median);
}

void RankedTable::addRow(Table &table, std::string size,
                         const Placing &placing) {
  const CellSummary &cell = *placing.summary;
  if (!cell.ok())
    return table.add({std::move(size), "-", cell.cell.variant},
                     nameOf(cell.status));
  std::optional<Interval> exponent = exponents.lookup(&cell);
  std::vector<std::string> row = {
      std::move(size),
      showRank(placing.rank),
      cell.cell.variant,
      showMedian(cell, Metric::Time),
      showSpread(cell.values[Metric::Time]),
      showSpeedup(placing.speedup),
      exponent ? formatv("{0:F2}", exponent->value).str() : ""};
  for (const MetricInfo &info : otherFigures()) {
    bool isMarked = placing.promotedLess && info.metric == Metric::SlotsLeft;
    row.push_back((isMarked ? "*" : "") + showMedian(cell, info.metric));
  }
  table.add(std::move(row));
}

/// Why cells failed: one line for each variant and status.
static void printFailures(raw_ostream &out, ArrayRef<Contest> contests) {
  std::set<std::pair<StringRef, Status>> shown;
  for (const Contest &contest : contests)
    for (const Placing &placing : contest.placings) {
      const CellSummary &cell = *placing.summary;
      if (!cell.ok() && !cell.sample->message.empty() &&
          shown.emplace(cell.cell.variant, cell.status).second)
        out << formatv("  {0}, {1}: {2}\n", plainText(cell.cell.variant),
                       nameOf(cell.status),
                       briefText(cell.sample->message, 160));
    }
}

void RankedTable::printWorkload(ArrayRef<Contest> contests) {
  std::vector<Table::Column> columns = {
      {"slots", Table::Right}, {"#", Table::Right}, {"variant"},
      {"time", Table::Right},  {"", Table::Right},  {"speed-up", Table::Right},
      {"exp", Table::Right}};
  for (const MetricInfo &info : otherFigures())
    columns.push_back({headingOf(info), Table::Right});
  Table table(std::move(columns));
  for (const Contest &contest : contests)
    for (auto [index, placing] : enumerate(contest.placings))
      addRow(table, index == 0 ? formatCount(double(contest.slots)) : "",
             placing);
  out << plainText(contests.front().workload) << "\n";
  table.printText(out, 2);
  printFailures(out, contests);
  out << "\n";
}

void RankedTable::printOverall() {
  Table table({{"#", Table::Right},
               {"variant"},
               {"speed-up", Table::Right},
               {"cells", Table::Right}});
  for (const Standing &standing : ranking.overall)
    table.add({showRank(standing.rank), standing.variant,
               showSpeedup(standing.speedup),
               std::to_string(standing.compared)},
              remarkOn(standing));
  out << "Overall (geometric mean)\n";
  table.printText(out, 2);
  out << "\n";
}

void RankedTable::printKey() {
  out << formatv(
      "time: median, ± half the interquartile range. speed-up: over "
      "{0}, in {1}.\nexp: the exponent k in {1} ~ slots^k. left, args: "
      "slots and block arguments in the output.\n",
      plainText(ranking.baseline), infoOf(ranking.metric).name);
  if (any_of(ranking.overall, [](auto &each) { return each.promotedLess; }))
    out << "* promoted less than another variant, and so ranks after it. "
           "Before a "
           "speed-up: one side did,\n  so the overall mean counts such cells "
           "only if it has no others.\n";
  std::vector<std::string> tools;
  for (const CellSummary &cell : cells)
    if (cell.sample->method == Method::Tool &&
        !is_contained(tools, cell.cell.variant))
      tools.push_back(cell.cell.variant);
  if (!tools.empty())
    out << "Timed by the tool's own report, once in a cold process: "
        << plainText(join(tools, ", ")) << ".\n";
  if (ranking.mixesMethods())
    out << "~ measured in different ways: a tool's report against our "
           "worker.\n";
}

void slotbench::printRankedTable(raw_ostream &out, const Results &results) {
  RankedTable(out, results).print();
}
