// Writes the export formats, one cell (workload, size and variant) at a time.

#include "bench/output/Export.h"
#include "bench/analysis/Breakdown.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// Returns `value` as a JSON number, which is an integer where it can be.
static Json toNumber(double value) {
  return value == std::floor(value) && value < 0x1p53 ? Json(uint64_t(value))
                                                      : Json(value);
}

/// Escapes `text` as a CSV field. A spreadsheet runs a field that starts like a
/// formula, even in quotes, unless an apostrophe comes first. Some spreadsheets
/// also split fields at semicolons.
static std::string csvText(StringRef text) {
  std::string plain = plainText(text);
  if (StringRef(plain).ltrim().find_first_of("=+-@") == 0)
    plain.insert(0, "'");
  if (plain.find_first_of(",;\"") == std::string::npos)
    return plain;
  return '"' + join(split(plain, '"'), "\"\"") + '"';
}

static std::string csvNumber(std::optional<double> value) {
  return value ? dumpJson(toNumber(*value)) : "";
}

static std::string csvKey(const CellKey &cell) {
  return formatv("{0},{1},{2},{3}", csvText(cell.name()),
                 csvText(cell.workload), csvText(cell.variant), cell.slots);
}

void slotbench::printCsv(raw_ostream &out, ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,status,samples";
  for (const MetricInfo &info : kMetrics) {
    out << ',' << info.key;
    if (info.kind == MetricKind::Noisy)
      out << formatv(",{0}_low,{0}_high", info.key);
  }
  out << ",time_unit,method,input_hash,message,failed_pass\n";

  for (const CellSummary &cell : cells) {
    out << formatv("{0},{1},{2}", csvKey(cell.cell), nameOf(cell.status),
                   cell.samples.size());
    for (const MetricInfo &info : kMetrics) {
      const std::optional<Quartiles> &quartiles = cell.values[info.metric];
      auto print = [&](double Quartiles::*figure) {
        out << ',' << (quartiles ? csvNumber((*quartiles).*figure) : "");
      };
      print(&Quartiles::median);
      if (info.kind == MetricKind::Noisy) {
        print(&Quartiles::low);
        print(&Quartiles::high);
      }
    }
    out << formatv(",ns,{0},{1},{2},{3}\n", nameOf(cell.sample->method),
                   csvText(cell.sample->inputHash),
                   csvText(cell.sample->message),
                   csvText(cell.sample->failedPass));
  }
}

void slotbench::printPassesCsv(raw_ostream &out, ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,pass,real_time,instructions\n";
  for (const CellSummary &cell : cells) {
    PassCurves passes(cell);
    for (const CellSummary &pass : passes.cells)
      out << formatv("{0},{1},{2},{3}\n", csvKey(cell.cell),
                     csvText(pass.cell.variant),
                     csvNumber(pass.median(Metric::Time)),
                     csvNumber(pass.median(Metric::Instructions)));
  }
}

void slotbench::printFunctionsCsv(raw_ostream &out,
                                  ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,of,function,ops,real_time,instructions\n";
  for (const CellSummary &cell : cells) {
    for (const auto &[name, ops, time] : irFunctionsOf(cell))
      out << formatv("{0},input,{1},{2},{3},\n", csvKey(cell.cell),
                     csvText(name), ops, csvNumber(time));
    for (const auto &[name, instructions] : hotFunctionsOf(cell))
      out << formatv("{0},compiler,{1},,,{2}\n", csvKey(cell.cell),
                     csvText(name), instructions);
  }
}

/// Calls `print` for each cell, and for each pass of a cell that has several. A
/// pass is named "CELL/PASS".
static void forEachSeries(
    ArrayRef<CellSummary> cells,
    function_ref<void(const std::string &, const CellSummary &)> print) {
  for (const CellSummary &cell : cells) {
    print(cell.cell.name(), cell);
    PassCurves passes(cell);
    if (passes.cells.size() > 1)
      for (const CellSummary &pass : passes.cells)
        print(cell.cell.name() + "/" + pass.cell.variant, pass);
  }
}

/// Returns the cell's metrics that can count as a regression. Bencher and
/// github-action-benchmark get only these, since they alert on every metric.
static auto judgedMetrics(const CellSummary &cell) {
  return make_filter_range(kMetrics, [&cell](const MetricInfo &info) {
    return info.isJudged() && cell.values[info.metric];
  });
}

/// Returns a metric's name for the Bencher service, which forbids underscores.
static std::string bencherMeasure(const MetricInfo &info) {
  return info.metric == Metric::Time ? "latency"
                                     : join(split(info.name, '_'), "-");
}

void slotbench::printBencher(raw_ostream &out, ArrayRef<CellSummary> cells) {
  ListSeparator comma(",");
  out << "{";
  forEachSeries(cells, [&](const std::string &name, const CellSummary &cell) {
    Json measures;
    for (const MetricInfo &info : judgedMetrics(cell)) {
      const Quartiles &quartiles = *cell.values[info.metric];
      Json &measure = measures[bencherMeasure(info)];
      measure["value"] = quartiles.median;
      if (quartiles.low < quartiles.high) {
        measure["lower_value"] = quartiles.low;
        measure["upper_value"] = quartiles.high;
      }
    }
    if (!measures.empty())
      out << comma << "\n" << dumpJson(name) << ": " << dumpJson(measures);
  });
  out << "\n}\n";
}

static StringRef unitOf(const MetricInfo &info) {
  if (info.unit == Unit::Nanoseconds)
    return "ns";
  return info.unit == Unit::Bytes ? "bytes" : info.name;
}

void slotbench::printGithubActionBenchmark(raw_ostream &out,
                                           ArrayRef<CellSummary> cells) {
  ListSeparator comma(",");
  out << "[";
  Json entry = Json::object();
  forEachSeries(cells, [&](const std::string &name, const CellSummary &cell) {
    for (const MetricInfo &info : judgedMetrics(cell)) {
      const Quartiles &quartiles = *cell.values[info.metric];
      entry.clear(); // Reusing one object saves allocations.
      // github-action-benchmark tells series apart by name alone.
      entry["name"] =
          name + (info.metric == Metric::Time ? "" : " " + info.name.str());
      entry["unit"] = unitOf(info).str();
      entry["value"] = toNumber(quartiles.median);
      if (quartiles.low < quartiles.high)
        entry["range"] =
            formatv("± {0:F1}", (quartiles.high - quartiles.low) / 2).str();
      if (info.kind == MetricKind::Noisy)
        entry["extra"] = "median of " + formatPlural(quartiles.count, "sample");
      out << comma << "\n" << dumpJson(entry);
    }
  });
  out << "\n]\n";
}
