// Reads the passes of a report such as this one, which has a column of user
// time before the wall time if the tool ran threads:
//
//   ===------------------------------===
//       ... Execution time report ...
//   ===------------------------------===
//     Total Execution Time: 0.0025 seconds
//
//     ----Wall Time----  ----Name----
//       0.0021 ( 83.3%)  Parser
//       0.0002 (  9.5%)  Mem2Reg
//       0.0001 (  5.0%)    (A) DataLayoutAnalysis
//       0.0001 (  4.4%)  Output
//       0.0001 (  2.8%)  Rest
//       0.0025 (100.0%)  Total

#include "bench/measure/TimingReport.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

struct Row {
  double seconds = 0;
  double percent = 0;
  /// The name is indented if the row is part of the one above.
  StringRef name;
};

} // namespace

constexpr StringLiteral kTitle = "... Execution time report ...";
constexpr double kSecondsStep = 0.0001;
constexpr double kShareStep = 0.001;

static bool parseNumber(StringRef text, double &value) {
  return !text.trim().getAsDouble(value) && std::abs(value) < 1e9;
}

/// Takes "0.0021 ( 83.3%)" off the front of `row.name`, if it is there.
static bool consumeColumn(Row &row) {
  auto [column, rest] = row.name.split("%)  ");
  auto [seconds, percent] = column.split('(');
  Row next = {.name = rest};
  if (rest.empty() || !parseNumber(seconds, next.seconds) ||
      !parseNumber(percent, next.percent))
    return false;
  row = next;
  return true;
}

static std::optional<Row> parseRow(StringRef line) {
  Row row = {.name = line.rtrim()};
  if (!consumeColumn(row))
    return std::nullopt;
  consumeColumn(row); // Of two columns, the second is the wall time.
  return row;
}

static bool isPass(const Row &row) {
  return !row.name.starts_with(' ') &&
         !is_contained({"Parser", "Output", "Rest"}, row.name);
}

/// Returns the best estimate of the row's time. A short pass prints as 0.0001
/// or 0.0000 seconds, and its percentage of the total is then more precise. The
/// result is never zero: a time that was rounded to zero counts as half of the
/// report's resolution.
static double estimateSeconds(const Row &passes, double totalSeconds) {
  double total = std::max(totalSeconds, kSecondsStep / 2);
  double share = passes.percent / 100;
  if (total * kShareStep + share * kSecondsStep < kSecondsStep)
    return total * std::max(share, kShareStep / 2);
  return std::max(passes.seconds, kSecondsStep / 2);
}

/// Returns the rows that are passes. `rows` are in the order of the report's
/// tree, where each level is indented by two more spaces.
static std::vector<TimedPass> findPasses(ArrayRef<Row> rows,
                                         double totalSeconds) {
  std::vector<TimedPass> passes;
  // For each level above the row: the op of a nested pipeline, or nothing for a
  // collection of such pipelines.
  std::vector<StringRef> levels;
  for (const Row &row : rows) {
    StringRef name = row.name.ltrim();
    size_t depth = (row.name.size() - name.size()) / 2;
    if (depth > levels.size())
      continue;
    levels.resize(depth);
    if (name.starts_with("Pipeline Collection")) {
      levels.emplace_back();
    } else if (name.consume_back("' Pipeline")) {
      levels.push_back(name.drop_front());
    } else if (depth ? !name.starts_with("(A) ") : isPass(row)) {
      TimedPass pass = {name.str(), {}, estimateSeconds(row, totalSeconds)};
      for (StringRef level : levels)
        if (!level.empty())
          pass.anchors.push_back(level.str());
      passes.push_back(std::move(pass));
    }
  }
  return passes;
}

std::optional<TimingReport> slotbench::parseTimingReport(StringRef errors) {
  size_t title = errors.rfind(kTitle);
  if (title == StringRef::npos)
    return std::nullopt;

  TimingReport report;
  report.preamble = errors.take_front(title);
  report.preamble = report.preamble.take_front(report.preamble.rfind("===-"));
  std::vector<Row> rows;
  Row sum;
  for (StringRef line, rest = errors.drop_front(title); !rest.empty();) {
    std::tie(line, rest) = rest.split('\n');
    std::optional<Row> row = parseRow(line);
    if (!row)
      continue;
    if (row->name == "Total") {
      report.byPass = findPasses(rows, row->seconds);
      if (report.passes)
        report.passSeconds = estimateSeconds(sum, row->seconds);
      return report;
    }
    rows.push_back(*row);
    if (isPass(*row)) {
      ++report.passes;
      sum.seconds += row->seconds;
      sum.percent += row->percent;
    }
  }
  return std::nullopt;
}
