// Prints the tables of each workload, those of the whole run, and their legend.

#include "bench/output/RankedTable.h"
#include "bench/output/RankingTables.h"
#include "bench/output/RankingWords.h"
#include "bench/support/Text.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxFunctions = 3;
static constexpr size_t kMaxMessageBytes = 160;

static void printTable(raw_ostream &out, const Twine &title,
                       const Table &table) {
  out << plainText(title.str()) << "\n";
  table.printText(out, 2);
}

/// Prints why measurements failed, once per measured pass or tool and status.
static void printFailures(raw_ostream &out, const RankedWorkload &workload) {
  std::set<std::pair<StringRef, Status>> shown;
  for (const Curve &curve : workload.curves)
    for (const CellSummary &cell : curve.cells)
      if (!cell.ok() && !cell.sample->message.empty() &&
          shown.emplace(cell.cell.variant, cell.status).second)
        out << formatv("  {0}, {1}: {2}\n", plainText(cell.cell.variant),
                       nameOf(cell.status),
                       briefText(cell.sample->message, kMaxMessageBytes));
}

static void printWorkload(raw_ostream &out, const RankedWorkload &workload,
                          Metric rankedBy) {
  printTable(out, workload.name, cellTable(workload, rankedBy));
  printFailures(out, workload);
  for (const auto &[title, table] :
       breakdownTables(workload, rankedBy, kMaxFunctions))
    printTable(out << "\n", workload.name + ": " + title, table);
  out << "\n";
}

static void printKey(raw_ostream &out, const Ranking &ranking,
                     ArrayRef<CellSummary> cells) {
  std::string noun = nounOf(ranking.metric);
  out << "time: the median. ±: half the interquartile range; a time with none "
         "is one sample.\n";
  if (!ranking.baseline.empty())
    out << formatv("speed-up: over {0}, in {1}, where both are ranked. "
                   "Overall, its geometric mean.\n",
                   plainText(ranking.baseline), noun);
  out << formatv("exp: the k in {0} ~ size^k, with a ? if noise leaves it "
                 "unclear.\n",
                 noun)
      << "left, args: slots and block arguments in the output.\n";
  if (any_of(ranking.overall, [](const RankedVariant &variant) {
        return variant.count(Participation::SkippedWork) +
               variant.count(Participation::OtherWork);
      }))
    out << formatv("A variant that promoted under {0:P0} as much as the best "
                   "one has no rank or speed-up there. If that is the "
                   "baseline, none has a speed-up.\n",
                   kLeastShareOfJob);
  SetVector<StringRef> tools;
  for (const CellSummary &cell : cells)
    if (cell.sample->method == Method::Tool)
      tools.insert(cell.cell.variant);
  if (!tools.empty())
    out << "Timed by the tool's own report, once in a cold process: "
        << plainText(join(tools, ", ")) << ".\n";
  if (ranking.mixesMethods())
    out << "~ measured in different ways: a tool's report against our "
           "worker.\n";
}

void slotbench::printRankedTable(raw_ostream &out, const Results &results) {
  std::vector<CellSummary> cells = summarize(results);
  Ranking ranking = rankVariants(cells, results.context.timed);
  for (const RankedWorkload &workload : ranking.workloads)
    printWorkload(out, workload, ranking.metric);
  if (Table growth = growthTable(ranking); !growth.getRows().empty()) {
    printTable(out, "Growth of " + nounOf(ranking.metric) + " with size",
               growth);
    out << "\n";
  }
  if (ranking.countInputs() > 1 && ranking.overall.size() > 1) {
    printTable(out, "Overall (geometric mean)", overallTable(ranking));
    out << "\n";
  }
  printKey(out, ranking, cells);
}
