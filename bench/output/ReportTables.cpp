// A function for each table of the report.

#include "bench/output/ReportTables.h"
#include "bench/analysis/Crossovers.h"
#include "bench/analysis/Curves.h"
#include "bench/output/RankingWords.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// Keeps the page quick to open, whatever the results hold.
static constexpr size_t kMaxRows = 3000;
static constexpr size_t kMaxMessageBytes = 300;

namespace {

using Columns = std::vector<std::pair<std::string, std::string>>;
using Row = std::vector<std::string>;

struct PageTable {
  Columns columns;
  std::vector<Row> rows;

  Json toJson() const {
    ArrayRef<Row> shown = ArrayRef(rows).take_front(kMaxRows);
    return {{"columns", columns},
            {"rows", shown.vec()},
            {"omitted", rows.size() - shown.size()}};
  }
};

/// A row for each workload, and a column for each variant, best first.
class Matrix {
public:
  explicit Matrix(const Ranking &ranking) : table{{{"Workload", "text"}}} {
    for (const Standing &standing : ranking.overall) {
      columnOf[standing.variant] = table.columns.size();
      table.columns.emplace_back(standing.variant, "figures");
    }
  }

  void set(const std::string &row, StringRef variant, std::string text) {
    if (table.rows.empty() || table.rows.back().front() != row)
      table.rows.emplace_back(table.columns.size()).front() = row;
    table.rows.back()[columnOf[variant]] = std::move(text);
  }

  Json toJson() const { return table.toJson(); }

private:
  PageTable table;
  StringMap<size_t> columnOf;
};

} // namespace

Json slotbench::rankingTable(const Ranking &ranking) {
  PageTable table{{{"#", "number"},
                   {"Variant", "name"},
                   {"Speed-up", "number"},
                   {"Cells", "number"},
                   {"Remarks", "remark"}}};
  for (const Standing &standing : ranking.overall)
    table.rows.push_back({showRank(standing.rank), standing.variant,
                          showSpeedup(standing.speedup),
                          formatCount(standing.compared), remarkOn(standing)});
  return table.toJson();
}

Json slotbench::failureTable(const Ranking &ranking) {
  PageTable table{{{"Workload", "text"},
                   {"Variant", "name"},
                   {"Status", "text"},
                   {"Message", "remark"}}};
  for (const Contest &contest : ranking.contests)
    for (const Placing &placing : contest.placings)
      if (const CellSummary &cell = *placing.summary; !cell.ok())
        table.rows.push_back(
            {labelOf(contest), cell.cell.variant, nameOf(cell.status).str(),
             briefText(cell.sample->message, kMaxMessageBytes)});
  return table.toJson();
}

Json slotbench::crossoverTable(const Ranking &ranking) {
  PageTable table{{{"Workload", "text"},
                   {"Overtaker", "name"},
                   {"Overtaken", "name"},
                   {"Near size", "number"},
                   {"Between", "number"},
                   {"Remarks", "remark"}}};
  for (const Crossover &crossover : findCrossovers(ranking)) {
    const CellSummary &winner = *crossover.winner->summary;
    const CellSummary &loser = *crossover.loser->summary;
    std::vector<StringRef> remarks;
    if (winner.median(Metric::SlotsLeft) > loser.median(Metric::SlotsLeft))
      remarks.emplace_back("by promoting less");
    if (winner.sample->method != loser.sample->method)
      remarks.emplace_back("measured in different ways");
    table.rows.push_back(
        {winner.cell.workload, winner.cell.variant, loser.cell.variant,
         formatCount(std::round(crossover.size)),
         formatv("{0:N} and {1:N}", crossover.smaller, crossover.larger),
         join(remarks, ", ")});
  }
  return table.toJson();
}

Json slotbench::qualityTable(const Ranking &ranking) {
  Matrix matrix(ranking);
  for (ArrayRef<Contest> contests : ranking.byWorkload()) {
    const Contest &contest = fullestOf(contests);
    for (const Placing &placing : contest.placings) {
      const CellSummary &cell = *placing.summary;
      if (!cell.ok())
        matrix.set(labelOf(contest), cell.cell.variant,
                   nameOf(cell.status).str());
      else if (cell.values[Metric::SlotsLeft] &&
               cell.cell.variant != kFloorVariant)
        matrix.set(labelOf(contest), cell.cell.variant,
                   formatv("{0}{1} / {2}", placing.promotedLess ? "* " : "",
                           showMedian(cell, Metric::SlotsLeft),
                           showMedian(cell, Metric::BlockArgs)));
    }
  }
  return matrix.toJson();
}

Json slotbench::exponentTable(ArrayRef<CellSummary> cells,
                              const Ranking &ranking) {
  Matrix matrix(ranking);
  for (const Curve &curve : fitCurves(cells))
    if (const std::optional<Interval> &fit = curve.exponent[ranking.metric])
      matrix.set(curve.workload(), curve.variant(),
                 formatv(fit->low < fit->high ? "{0:F2} ± {1:F2}" : "{0:F2}",
                         fit->value, fit->high - fit->value));
  return matrix.toJson();
}

Json slotbench::cellTable(const Ranking &ranking) {
  auto judged = make_filter_range(kMetrics, std::mem_fn(&MetricInfo::isJudged));
  PageTable table{{{"Workload", "text"},
                   {"#", "number"},
                   {"Variant", "name"},
                   {"Speed-up", "number"}}};
  for (const MetricInfo &info : judged)
    table.columns.emplace_back(nounOf(info.metric), "number");
  table.columns.emplace_back("Remarks", "remark");
  for (const Contest &contest : ranking.contests)
    for (const Placing &placing : contest.placings) {
      const CellSummary &cell = *placing.summary;
      Row row = {labelOf(contest), showRank(placing.rank), cell.cell.variant,
                 showSpeedup(placing.speedup)};
      for (const MetricInfo &info : judged)
        row.push_back(showMedian(cell, info.metric));
      row.push_back(!cell.ok()             ? nameOf(cell.status).str()
                    : placing.promotedLess ? "promoted less"
                                           : "");
      table.rows.push_back(std::move(row));
    }
  return table.toJson();
}

Json slotbench::findingTable(ArrayRef<const Finding *> findings) {
  PageTable table{{{"Cell", "text"},
                   {"Metric", "text"},
                   {"Change", "number"},
                   {"Before", "number"},
                   {"After", "number"},
                   {"Remarks", "remark"}}};
  for (const Finding *finding : findings)
    table.rows.push_back({finding->subject, finding->topic(),
                          describeChange(*finding),
                          describeValue(*finding, finding->before),
                          describeValue(*finding, finding->after),
                          briefText(finding->detail, kMaxMessageBytes)});
  return table.toJson();
}
