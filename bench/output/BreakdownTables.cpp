// Builds tables of cost by pass, by input function and by compiler function.

#include "bench/analysis/Breakdown.h"
#include "bench/output/RankingTables.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxNameBytes = 100;

static std::string showShare(double part, double whole) {
  return whole > 0 ? formatv("{0:P0}", part / whole).str() : "";
}

static Table tableOf(const RankedWorkload &workload,
                     std::vector<Table::Column> columns) {
  columns.insert(
      columns.begin(),
      {{"variant", Table::Left, Table::InCells},
       {sizeNounOf(workload.inputs.front().anyCell()), Table::Right}});
  return Table(std::move(columns));
}

static void addRow(Table &table, const CellSummary &cell,
                   std::vector<std::string> row, StringRef remark = "") {
  uint64_t size = cell.cell.slots;
  row.insert(row.begin(),
             {cell.cell.variant, size ? formatCount(double(size)) : ""});
  table.add(std::move(row), remark);
}

static void addPasses(Table &table, const Curve &curve, const CellSummary &cell,
                      Metric rankedBy) {
  PassCurves passes(curve.cells);
  if (passes.curves.size() < 2)
    return;
  Metric metric = passes.has(rankedBy) ? rankedBy : Metric::Time;
  auto atSize = make_filter_range(passes.cells, [&](const CellSummary &pass) {
    return pass.cell.slots == cell.cell.slots;
  });
  double total = 0;
  for (const CellSummary &pass : atSize)
    total += pass.median(metric).value_or(0);
  for (const Curve &ofPass : passes.curves) {
    const CellSummary &pass = ofPass.cells.back();
    if (pass.cell.slots != cell.cell.slots)
      continue;
    // Show a pass's growth exponent only if its whole pipeline has one.
    std::optional<Interval> exponent =
        curve.exponent[metric] ? ofPass.exponent[metric] : std::nullopt;
    addRow(table, cell,
           {ofPass.variant(), showMedian(pass, Metric::Time),
            showMedian(pass, Metric::Instructions),
            showShare(pass.median(metric).value_or(0), total),
            showExponent(exponent)},
           nameGrowth(exponent, metric));
  }
}

static void addIrFunctions(Table &table, const CellSummary &cell,
                           size_t maxFunctions) {
  std::vector<IrFunctionCost> functions = irFunctionsOf(cell);
  std::optional<double> exponent = fitTimeToOps(functions);
  for (auto [index, function] :
       enumerate(ArrayRef(functions).take_front(maxFunctions)))
    addRow(
        table, cell,
        {formatTime(function.nanoseconds), formatCount(double(function.ops)),
         briefText(function.name, kMaxNameBytes)},
        index == 0 && exponent
            ? formatv("over its functions, time ~ ops^{0:F2}", *exponent).str()
            : "");
}

static void addHotFunctions(Table &table, const CellSummary &cell,
                            size_t maxFunctions) {
  std::vector<HotFunction> functions = hotFunctionsOf(cell);
  for (const HotFunction &function :
       ArrayRef(functions).take_front(maxFunctions))
    addRow(table, cell,
           {formatLargeCount(double(function.instructions)),
            showShare(double(function.instructions),
                      cell.median(Metric::Instructions).value_or(0)),
            briefText(function.name, kMaxNameBytes)});
}

std::vector<BreakdownTable>
slotbench::breakdownTables(const RankedWorkload &workload, Metric rankedBy,
                           size_t maxFunctions) {
  Table passes = tableOf(workload, {{"pass"},
                                    {"time", Table::Right},
                                    {"instr", Table::Right},
                                    {"share", Table::Right},
                                    {"exp", Table::Right}});
  Table irFunctions = tableOf(
      workload, {{"time", Table::Right}, {"ops", Table::Right}, {"function"}});
  Table hotFunctions =
      tableOf(workload,
              {{"instr", Table::Right}, {"share", Table::Right}, {"function"}});
  for (const Curve &curve : workload.curves)
    if (const CellSummary *cell = curve.largestFinished()) {
      addPasses(passes, curve, *cell, rankedBy);
      addIrFunctions(irFunctions, *cell, maxFunctions);
      addHotFunctions(hotFunctions, *cell, maxFunctions);
    }

  std::vector<BreakdownTable> tables = {
      {"cost by pass", std::move(passes)},
      {"the input's costliest functions", std::move(irFunctions)},
      {"the compiler's hottest functions", std::move(hotFunctions)}};
  erase_if(tables, [](const BreakdownTable &each) {
    return each.table.getRows().empty();
  });
  return tables;
}
